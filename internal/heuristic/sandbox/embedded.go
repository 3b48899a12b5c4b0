package sandbox

import (
	"io/fs"
	"path"
	"strings"

	"bfgp/internal/derive"
	"bfgp/internal/heuristic/job"
	"bfgp/internal/heuristic/sandbox/child"
	"bfgp/internal/limits/stop"
	"bfgp/internal/limits/watchdog"
	"bfgp/internal/network"
	"bfgp/internal/number"
	"bfgp/internal/planning/explore"
	"bfgp/internal/planning/htn"
	"bfgp/internal/planning/metric"
	"bfgp/internal/planning/state"
	"bfgp/internal/query"
	"bfgp/internal/task"
	"bfgp/internal/work/queue"
	"bfgp/pointers"
)

// embedded is every package that is built into a guest's process, by its folder. They
// may import only one another, and the standard library of the Go that module names.
func embedded() map[string]fs.FS {
	return map[string]fs.FS{
		"internal/heuristic/job":           job.Sources,
		"internal/heuristic/sandbox/child": child.Sources,
		"internal/limits/watchdog":         watchdog.Sources,
		"internal/limits/stop":             stop.Sources,
		"internal/derive":                  derive.Sources,
		"internal/number":                  number.Sources,
		"internal/network":                 network.Sources,
		"internal/planning/explore":        explore.Sources,
		"internal/planning/htn":            htn.Sources,
		"internal/planning/metric":         metric.Sources,
		"internal/planning/state":          state.Sources,
		"internal/query":                   query.Sources,
		"internal/task":                    task.Sources,
		"internal/work/queue":              queue.Sources,
		"pointers":                         pointers.Sources,
	}
}

// embeddedFiles is their sources without the tests, by slash-separated path.
func embeddedFiles() (map[string]string, error) {
	files := map[string]string{}
	for folder, sources := range embedded() {
		names, err := fs.Glob(sources, "*.go")
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			if strings.HasSuffix(name, "_test.go") {
				continue
			}
			text, err := fs.ReadFile(sources, name)
			if err != nil {
				return nil, err
			}
			files[path.Join(folder, name)] = string(text)
		}
	}
	return files, nil
}
