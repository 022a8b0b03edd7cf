package scenarios

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"ogdlab/scenarios/plain"
	"ogdlab/sim/param"
)

// assign stores a decoded TOML value, or names the type that the key needs.
func (f field) assign(value any) error {
	var ok bool
	var want string
	switch place := f.place.(type) {
	case *string:
		want = "text in quotes"
		*place, ok = asText(value)
	case *Word:
		text, isText := value.(string)
		want = "a word in quotes"
		*place = Word(strings.ToLower(strings.TrimSpace(text)))
		ok = isText
	case **bool:
		flag, isFlag := value.(bool)
		want = "true or false"
		*place = &flag
		ok = isFlag
	case **int:
		number, isNumber := asNumber(value)
		want, *place = "a whole number below 9e15", new(int(number))
		ok = isNumber && number == math.Trunc(number) && math.Abs(number) < 9e15
	case **float64:
		number, isNumber := asNumber(value)
		want = "a number" + numberRange
		*place = &number
		ok = isNumber
	case *[]float64:
		want = "a list of numbers such as [0, 1], each" + numberRange
		*place, ok = asVector(value)
	case *[]string:
		want = `a list of texts such as ["a", "b"]`
		*place, ok = asList(value, asText)
	case *[][]float64:
		want = "a list of rows such as [[1, 0], [0, 1]], with numbers" + numberRange
		*place, ok = asList(value, asVector)
	case *param.Series:
		want = `a list of rows such as [[1], [-1]] with numbers` + numberRange + `, or of formulas such as ["sin(t)"]`
		*place = param.Series{}
		place.Rows, ok = asList(value, asVector)
		if !ok {
			place.Formulas, ok = asList(value, asText)
		}
	}
	if ok {
		f.changed()
		return nil
	}
	if text, isText := value.(string); isText && isBareValue(text) {
		want += ", without quotes"
	}
	return fmt.Errorf("%s must be %s, not %.40s", f.key, want, describe(value))
}

// isBareValue reports whether text is a number or a truth value but for its quotes.
func isBareValue(text string) bool {
	_, isNumber := typedNumber(text).(float64)
	return isNumber || text == "true" || text == "false"
}

// typedNumber returns typed text as a number if it is one, and otherwise as it is.
func typedNumber(text string) any {
	if number, err := strconv.ParseFloat(strings.ReplaceAll(text, "−", "-"), 64); err == nil {
		return number
	}
	return text
}

func describe(value any) string {
	switch value := value.(type) {
	case string:
		return strconv.Quote(value)
	case float64:
		return strings.ToLower(strings.TrimPrefix(fmt.Sprint(value), "+")) // inf and nan, as they are typed
	case map[string]any:
		return "a table"
	case []any:
		items := make([]string, min(len(value), 20))
		for i := range items {
			items[i] = describe(value[i])
		}
		return "[" + strings.Join(items, ", ") + "]"
	}
	return plain.Line(fmt.Sprint(value))
}

const numberRange = " that is 0 or between 1e-100 and 1e100 in size"

func asNumber(value any) (float64, bool) {
	switch v := value.(type) {
	case int64:
		return float64(v), true
	case float64:
		return v, v == 0 || math.Abs(v) >= 1e-100 && math.Abs(v) <= 1e100
	}
	return 0, false
}

func asText(value any) (string, bool) {
	if number, ok := asNumber(value); ok {
		return formatNumber(number), true
	}
	if flag, ok := value.(bool); ok {
		return strconv.FormatBool(flag), true
	}
	text, ok := value.(string)
	return text, ok
}

func asVector(value any) ([]float64, bool) { return asList(value, asNumber) }

// asList takes a lone item for a list of one.
func asList[T any](value any, item func(any) (T, bool)) ([]T, bool) {
	items, isList := value.([]any)
	if !isList {
		items = []any{value}
	}
	list := make([]T, len(items))
	for i, raw := range items {
		var ok bool
		list[i], ok = item(raw)
		if !ok {
			return nil, false
		}
	}
	return list, len(list) > 0
}

// parse stores a value as typed on a command line or the screen, where quotes
// and outer brackets may be left off. Empty text removes the key.
func (f field) parse(text string) error {
	text = strings.TrimSpace(text)
	if text == "" {
		reflect.ValueOf(f.place).Elem().SetZero()
		f.changed()
		return nil
	}
	var document struct{ V any }
	valid := toml.Unmarshal([]byte("V = "+text), &document) == nil
	_, list := document.V.([]any)
	switch f.place.(type) {
	case *string, *Word:
		if inner, quoted := unquote(text); quoted {
			text = inner
		}
		return f.assign(text)
	case *[]string:
		if !list {
			return f.assign(splitTyped(text, f.key == "learners", func(item string) any { return item }))
		}
	case **float64, **int:
		return f.assign(typedNumber(strings.Trim(text, "[]() ")))
	case *[]float64:
		return f.assign(splitTyped(strings.Trim(text, "[]()"), false, typedNumber))
	case *param.Series:
		if !list {
			return f.assign(splitTyped(text, true, typedNumber))
		}
	}
	if !valid {
		return f.assign(text)
	}
	return f.assign(document.V)
}

// unquote returns the content of text that is one quoted TOML string.
func unquote(text string) (string, bool) {
	var document struct{ V string }
	closed := len(text) > 1 && text[0] == text[len(text)-1] // rules out a string followed by a # comment
	err := toml.Unmarshal([]byte("V = "+text), &document)
	return document.V, closed && err == nil
}

// ParseVector reads a typed vector of the given dimension.
func ParseVector(name, text string, dim int) (v []float64, err error) {
	if err := (field{key: name, place: &v}).parse(text); err != nil || len(v) != dim {
		return nil, fmt.Errorf("%s must be like %s, not %q", name, strings.Repeat("0.5, ", dim-1)+"-0.25", text)
	}
	return v, nil
}

// splitTyped splits a list at semicolons, and at commas too unless its items may hold them.
func splitTyped(text string, keepCommas bool, item func(string) any) (items []any) {
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ';' || r == ',' && !keepCommas }) {
		items = append(items, item(strings.TrimSpace(part)))
	}
	return items
}

// text writes the value as parse takes it.
func (f field) text() string {
	switch place := f.place.(type) {
	case *string:
		if _, quoted := unquote(*place); quoted || *place != strings.TrimSpace(*place) {
			return f.toml()
		}
		return *place
	case *Word:
		return string(*place)
	}
	return f.toml()
}

func (f field) changed() {
	if f.commit != nil {
		f.commit()
	}
}

// value is what the key holds, or nil where it is left out.
func (f field) value() any {
	value := reflect.ValueOf(f.place).Elem()
	if value.IsZero() {
		return nil
	}
	return reflect.Indirect(value).Interface()
}

// toml writes the value for a file, or "" where the key is left out.
func (f field) toml() string {
	if f.value() == nil {
		return ""
	}
	return Literal(f.value())
}

// Literal writes a value in TOML, as both files and edits take it.
func Literal(value any) string {
	switch v := value.(type) {
	case float64:
		return formatNumber(v)
	case string, Word:
		return quote(fmt.Sprint(v))
	case param.Series:
		if v.Rows != nil {
			return Literal(v.Rows)
		}
		return Literal(v.Formulas)
	case []float64, [][]float64, []string:
		var items []string
		for _, item := range reflect.ValueOf(v).Seq2() {
			items = append(items, Literal(item.Interface()))
		}
		return "[" + strings.Join(items, ", ") + "]"
	}
	return fmt.Sprint(value)
}

func quote(text string) string {
	line, _ := toml.Marshal(map[string]string{"v": text}) // a string always encodes
	if literal := strings.TrimSpace(strings.TrimPrefix(string(line), "v = ")); strings.ContainsAny(text, `"\`) ||
		literal[0] == '"' {
		return literal
	}
	return `"` + text + `"`
}

func formatNumber(v float64) string {
	if v == math.Trunc(v) && math.Abs(v) < 1e15 {
		return strconv.FormatInt(int64(v), 10)
	}
	return strconv.FormatFloat(v, 'g', -1, 64)
}

// checkKinds reports a key that its table's kind has no use for.
func (f *File) checkKinds() error {
	kinds := map[string]Word{"set": f.Set.Kind, "loss": f.Loss.Family, "stream": f.Stream.Kind}
	var fault error
	removals := ""
	for _, field := range f.fields() {
		table, only := tableOf(field.key), field.only
		if len(only) > 0 && !slices.Contains(only, string(kinds[table])) && field.value() != nil {
			fault = cmp.Or(fault, fmt.Errorf("%s is for a %s %s, and this one is %q", field.key,
				strings.Join(only, " or "), table, kinds[table]))
			removals += " --with " + field.key + "="
		}
	}
	if fault != nil {
		return fmt.Errorf("%w; remove it from the file, or add%s", fault, removals)
	}
	return nil
}
