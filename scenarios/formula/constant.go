package formula

import "errors"

// Constant works out a formula of numbers alone, such as 2sqrt(2) or 1/√400.
func Constant(text string) (float64, error) {
	tree, err := scope{numbersOnly: true}.parse(text)
	if err != nil {
		return 0, errors.New(err.Message)
	}
	return tree.value, nil // every call of plain numbers has been folded
}
