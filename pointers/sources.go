package pointers

import "embed"

// Sources is this package's code. A compiled heuristic is built against it, on
// a machine that may have no copy of the module.
//
//go:embed *.go
var Sources embed.FS
