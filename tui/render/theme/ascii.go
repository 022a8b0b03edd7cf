package theme

import (
	"strings"
	"unicode"
)

// spelling writes mathematics in ASCII.
var spelling = strings.NewReplacer(
	"√T", "sqrt(T)", "√t", "sqrt(t)", "√n", "sqrt(n)", "2η", "2*eta",
	"2σ", "2*sigma", "ηG²t", "eta*G^2*t", "σt", "sigma*t",
	"\u00a0", " ", "η", "eta", "σ", "sigma", "ε", "eps", "β", "beta", "κ",
	"kappa", "π", "pi", "Σ", "sum ", "Π", "Proj", "∇", "grad ",
	"α", "alpha", "γ", "gamma", "δ", "delta", "ᵏ", "^k", "¾", "3/4",
	"√", "sqrt", "≤", "<=", "≥", ">=", "≠", "!=", "‖", "||", "∞", "inf",
	"∈", " in ", "½", "1/2", "¼", "1/4", "±", "+-", "…", "...",
	"ₜ₊₁", "_{t+1}", "ₜ₋₁", "_{t-1}", "⁻¹", "^-1", "²", "^2", "³", "^3", "ᵀ",
	"^T", "ᵗ", "^t", "ᵢ", "_i", "ₜ", "_t", "ₛ", "_s", "∘", "*",
)

// glyphs gives each drawing character one ASCII character.
var glyphs = func() map[rune]rune {
	all := map[rune]rune{}
	for ascii, group := range map[rune]string{
		'-': "─━┄╌−–—╴╶╸╺", '=': "═", '|': "│┃║┊┆", '+': "╭╮╰╯┏┓┗┛╔╗╚╝┤┼┬┴┳┻╋╦╩╬⁺↗↘↙↖",
		'*': "★·", 'O': "●", 'o': "○◇", '#': "◆▆█▓▌▏▎▍▋▊▉▐",
		'A': "▲", 'H': "■", 'V': "▼", '@': "◉", 'x': "×✗", '<': "←◀⟨‹",
		'>': "→▶⟩›▸", '^': "↑", 'v': "↓✓", '\'': "′’‘", '"': "“”",
		'~': "≈", '.': "░•∙", ':': "▒", '0': "₀", '1': "₁", '2': "₂", '3': "₃", '4': "₄",
		'5': "₅", '6': "₆", '7': "₇", '8': "₈", '9': "₉",
	} {
		for _, r := range group {
			all[r] = ascii
		}
	}
	return all
}()

// Spell returns text as the theme writes it.
func (t Theme) Spell(text string) string {
	text = strings.ReplaceAll(text, "x̄", "x_avg") // many terminals drop the bar, which would leave a plain x
	if t.Draw != ASCII {
		return text
	}
	return spelling.Replace(text)
}

// Glyph returns one character as the theme draws it. Letters in users' text stay as they are.
func (t Theme) Glyph(r rune) rune {
	if t.Draw != ASCII || r <= unicode.MaxASCII {
		return r
	}
	if plain, ok := glyphs[r]; ok {
		return plain
	}
	if unicode.IsLetter(r) {
		return r
	}
	return '?'
}
