// Package clipboard stands in, in the browser's build only, for a library that has no such build.
// Text fields import it and never call it, since the terminal does the pasting.
package clipboard

import "errors"

// ReadAll always fails.
func ReadAll() (string, error) { return "", errors.ErrUnsupported }
