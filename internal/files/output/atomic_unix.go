//go:build !windows

package output

import (
	"path/filepath"

	"github.com/google/renameio/v2"
)

// writeAtomically names the temporary folder, which renameio would make two more files to choose.
func writeAtomically(path string, data []byte) error {
	return renameio.WriteFile(path, data, 0o666, renameio.WithTempDir(filepath.Dir(path)))
}
