// Package testkit holds what the tests of several packages share. It imports
// nothing of the product, so that any test can use it; the packages below it do.
package testkit

// Must returns the value, and panics on the error.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
