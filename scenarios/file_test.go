package scenarios

import (
	"strings"
	"testing"

	"ogdlab/scenarios/host"

	"golang.org/x/text/encoding/unicode"
)

const tidy = `title = "Größe"
rounds = 20
learners = ["ogd:step=anytime", "ftl"]

[set]
kind = "box"
lower = [-1]
upper = [1]

[loss]
family = "linear"

[stream]
kind = "cycle"
values = [[0.5], [-1]]
`

// swap is the tidy file with some texts replaced.
func swap(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(tidy) }

func TestFilesAsPeopleSaveThemGiveTheCleanGame(t *testing.T) {
	utf16 := func(order unicode.Endianness) string {
		text, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(swap("\n", "\r\n"))
		return text
	}
	clean := mustOpen(t, write(t, "clean.toml", tidy))
	for name, text := range map[string]string{
		"byte-order mark.toml":    "\ufeff" + tidy,
		"UTF-16 LE.toml":          utf16(unicode.LittleEndian),
		"UTF-16 BE.toml":          utf16(unicode.BigEndian),
		"CRLF.toml":               swap("\n", "\r\n"),
		"no last line break.toml": strings.TrimSpace(tidy),
		"empty lines.toml":        "\n" + swap("\n", "\n\n \t\n"),
		"stray spaces.toml":       swap("\n", " \n\t ", " = ", "\t=  ", `"box"`, `" box "`, "[set]", "[ set ]", "step=", " step = "),
		"letter case.TOML":        swap("rounds", "Rounds", "[set]", "[SET]", "kind", "Kind", "box", "Box", "linear", "LINEAR", "ogd:step", "OGD:Step"),
		"comments.toml":           "# Week 3\n" + swap("= 20", "= 20 # rounds = 5"),
		"single quotes.toml":      swap(`"`, "'"),
		"other numbers.toml":      swap("20", "2e1", "[1]", "[+1.0]", "0.5", "5e-1"),
		"no brackets in 1-D.toml": swap("[[0.5], [-1]]", "[0.5, -1]", "[-1]", "-1", "[1]", "1"),
		"long lists.toml":         swap("[[0.5], [-1]]", "[\n  [0.5],\n  [-1],\n]"),
		"dotted keys.toml":        swap("[set]\nkind", "set.kind", "lower", "set.lower", "upper", "set.upper"),
		"from Notepad.toml.txt":   tidy,
		"no extension":            tidy,
	} {
		t.Run(name, func(t *testing.T) {
			s := mustOpen(t, write(t, name, text))
			if wantSameGame(t, s, clean); s.Title() != "Größe" {
				t.Errorf("the title is %q", s.Title())
			}
		})
	}
}

func TestBadFilesNameTheKeyOrLineAndTheWayOn(t *testing.T) {
	for text, parts := range map[string][]string{
		"# nothing\n":                            {"empty", "ogdlab show"},
		swap(`"box"`, "box"):                     {"line 6", "kind = box", `"quotes"`},
		swap(`"box"`, "“box”"):                   {"line 6", "straight"},
		swap("= 20", "=\u00a020"):                {"line 2", "no-break space"},
		swap("\n", "\r"):                         {"line 1", "line ends"},
		swap("Größe", `C:\Users`):                {"line 1", "single quotes"},
		swap("= 20", "= 20,5"):                   {"line 2", "0.5"},
		"rounds = 5\n" + tidy:                    {"line 3", "rounds", "already"},
		"Rounds = 5\n" + tidy:                    {"rounds", "twice"},
		swap("rounds", "runds"):                  {`"runds"`, "did you mean rounds?"},
		swap("[loss]", "[los]"):                  {"did you mean loss.family?", "the tables are"},
		tidy + "seed = 2\n":                      {`"stream.seed"`, "did you mean seed?", "last [table]"},
		swap("= 20", `= "20"`):                   {"rounds must be a whole number", "without quotes"},
		swap("= 20", "= 2.5"):                    {"rounds must be a whole number", "2.5"},
		swap("[1]", "[inf]"):                     {"set.upper", "1e100", "not [inf]"},
		swap("[1]", `["1"]`):                     {"set.upper", `not ["1"]`},
		swap("0.5", "nan"):                       {"stream.values", "nan"},
		"FORMAT = 2\nnew_key = 1\n" + tidy:       {"format = 2", "later ogdlab"},
		"format = 0\n" + tidy:                    {"format counts from 1"},
		tidy + strings.Repeat("#", MaxFileBytes): {"limit of 8 MB"},
	} {
		_, err := Open(host.System{}, write(t, "bad.toml", text))
		wantError(t, err, append(parts, "bad.toml: ")...)
	}
}
