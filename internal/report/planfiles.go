package report

import (
	"fmt"
	"path/filepath"
	"strings"

	"bfgp/translator"
)

// PlanFiles names each problem's plan: its path below the given folder, with
// the extension replaced by ".plan". It refuses problems that would share one.
func PlanFiles(problems []translator.Problem) ([]string, error) {
	files := make([]string, len(problems))
	owners := make(map[string]string, len(problems))
	for i, p := range problems {
		files[i] = strings.TrimSuffix(p.Relative, filepath.Ext(p.Relative)) + ".plan"
		key := strings.ToLower(files[i]) // the file system may ignore case
		if other, taken := owners[key]; taken && other != p.Name {
			return nil, fmt.Errorf("%s and %s would both write the plan %s", other, p.Name, files[i])
		}
		owners[key] = p.Name
	}
	return files, nil
}
