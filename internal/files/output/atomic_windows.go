package output

import "os"

// writeAtomically does what it can: Windows has no atomic replacement.
func writeAtomically(path string, data []byte) error { return os.WriteFile(path, data, 0o666) }
