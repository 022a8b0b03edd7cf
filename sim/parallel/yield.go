//go:build !js

package parallel

// Yield lets events in, where there is one thread. Long work calls it every few milliseconds at least.
func Yield() {}
