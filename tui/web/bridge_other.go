//go:build !js

package web

// Serve runs the program in a browser's worker, and so does nothing here.
func Serve(Root) {}
