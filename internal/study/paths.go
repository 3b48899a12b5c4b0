package study

import (
	"path/filepath"
	"slices"
	"strings"
)

// Reads reports whether a file is an input of the set, or would be its best costs once written.
func (s *Set) Reads(path string) bool {
	inputs := []string{filepath.Join(s.Dir, bestCostsFile)}
	for _, d := range s.Domains {
		inputs = append(inputs, d.Files()...)
	}
	path = resolved(path)
	return slices.ContainsFunc(inputs, func(input string) bool { return resolved(input) == path })
}

// Owns reports whether the study in dir, which need not have begun, keeps a path for itself.
func Owns(dir, path string) bool {
	below, err := filepath.Rel(resolved(dir), resolved(path))
	if err != nil {
		return false
	}
	top, _, nested := strings.Cut(filepath.ToSlash(below), "/")
	own := []string{".", manifestFile, programsFolder, recordsFolder, plansFolder, failuresFolder, copiesFolder}
	return slices.Contains(own, top) || nested && strings.HasPrefix(top, JobPrefix)
}

// resolved makes a path absolute, and follows links in as much of it as exists.
func resolved(path string) string {
	path, _ = filepath.Abs(path)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(resolved(parent), filepath.Base(path))
	}
	return path
}
