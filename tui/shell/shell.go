// Package shell writes command lines that a shell reads back as the same words.
package shell

import (
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Line writes a command for the shells of this system.
func Line(words ...string) string {
	if runtime.GOOS == "windows" {
		return Windows(words...)
	}
	return POSIX(words...)
}

var barePOSIX = regexp.MustCompile(`^[\w@%+:,./-][\w@%+=:,./-]*$`)

// POSIX writes a command for sh, bash and zsh. A character that a terminal
// would act on is never printed: the command makes it with printf.
func POSIX(words ...string) string {
	return join(words, func(word string) string {
		if barePOSIX.MatchString(word) {
			return word
		}
		var quoted strings.Builder
		for len(word) > 0 {
			r, size := utf8.DecodeRuneInString(word)
			switch {
			case r == '\'':
				quoted.WriteString(`'\''`)
			case r == '\n' || !acts(r) && (r != utf8.RuneError || size > 1): // $(…) would drop a line break
				quoted.WriteRune(r)
			default:
				quoted.WriteString(`'"$(printf '`)
				for _, b := range []byte(word[:size]) {
					fmt.Fprintf(&quoted, `\%03o`, b)
				}
				quoted.WriteString(`')"'`)
			}
			word = word[size:]
		}
		return "'" + quoted.String() + "'"
	})
}

// acts reports whether a terminal would do more with a character than show it.
func acts(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) }

var (
	// PowerShell splits a bare -a.b, and makes a list of a,b.
	bareWindows = regexp.MustCompile(`^(--[a-z]+|[\w./\\][\w./\\:=+-]*)$`)
	// Between double quotes, cmd.exe acts on % and !, and PowerShell on $, ` and curly quotes.
	special      = regexp.MustCompile("[\"%!$`“”„]")
	beforeQuote  = regexp.MustCompile(`(\\*)("|$)`)
	cmdSpecial   = regexp.MustCompile(`[()%!^"<>&|]`)
	singleQuotes = regexp.MustCompile(`['‘’‚‛]`)
)

// Windows writes a command for cmd.exe and Windows PowerShell 5.1: one line where
// both read it alike, and otherwise a line for each. No Windows file name can hold
// a control character, so those are left out.
func Windows(words ...string) string {
	words = slices.Clone(words)
	for i, word := range words {
		words[i] = strings.Join(strings.FieldsFunc(word, unicode.IsControl), " ")
	}
	differs := func(word string) bool {
		return special.MatchString(word) || strings.HasSuffix(word, `\`) && !bareWindows.MatchString(word)
	}
	if !slices.ContainsFunc(words, differs) {
		return join(words, doubleQuoted)
	}
	return "In PowerShell: " + powerShell(words) + "\nIn cmd.exe:    " +
		cmdSpecial.ReplaceAllString(join(words, doubleQuoted), "^$0")
}

// doubleQuoted quotes a word by the rules with which a Windows program splits its command line.
func doubleQuoted(word string) string {
	if bareWindows.MatchString(word) {
		return word
	}
	return `"` + beforeQuote.ReplaceAllStringFunc(word, func(run string) string {
		slashes := strings.TrimSuffix(run, `"`)
		return slashes + slashes + strings.ReplaceAll(run[len(slashes):], `"`, `\"`)
	}) + `"`
}

// powerShell quotes words singly. Version 5.1 passes a double quote or a last
// backslash on unescaped, so those take --%, after which it passes the text as it is.
func powerShell(words []string) string {
	if slices.ContainsFunc(words,
		func(word string) bool { return strings.Contains(word, `"`) || strings.HasSuffix(word, `\`) }) {
		return words[0] + " --% " + join(words[1:], doubleQuoted)
	}
	return join(words, func(word string) string {
		if bareWindows.MatchString(word) {
			return word
		}
		return "'" + singleQuotes.ReplaceAllString(word, "$0$0") + "'"
	})
}

func join(words []string, quote func(string) string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = quote(word)
	}
	return strings.Join(quoted, " ")
}
