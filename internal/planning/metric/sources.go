package metric

import "embed"

// Sources is this package's code, for building the process that runs a heuristic.
//
//go:embed *.go
var Sources embed.FS
