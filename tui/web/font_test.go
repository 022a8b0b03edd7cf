package web

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	"codeberg.org/go-fonts/dejavu/dejavusansmono"
	"golang.org/x/image/font/sfnt"
)

func TestThePagesFontsHaveEveryGlyphThatIsShown(t *testing.T) {
	mono, _ := sfnt.Parse(dejavusansmono.TTF)
	sans, _ := sfnt.Parse(dejavusans.TTF)
	for _, folder := range []string{"..", "../../sim", "../../scenarios/builtin", "../../scenarios/lessons", "../../scenarios/practice"} {
		err := filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
			if ext := filepath.Ext(path); err != nil || ext != ".go" && ext != ".toml" || strings.HasSuffix(path, "_test.go") {
				return err
			}
			text, err := os.ReadFile(path)
			for _, r := range string(text) + "⠁⣿" {
				first, _ := mono.GlyphIndex(nil, r)
				if second, _ := sans.GlyphIndex(nil, r); r > unicode.MaxASCII && first == 0 && second == 0 {
					t.Errorf("%s has %c", path, r)
				}
			}
			return err
		})
		if err != nil {
			t.Error(err)
		}
	}
}
