package translator

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"bfgp/internal/files/source"
)

// problemFile is a file that should hold a problem.
type problemFile struct {
	path, relative string
	kept           *source.File // the text, if it is not to be read again
}

// use lends the file's text to a function, which must keep no part of it.
func (f *problemFile) use(borrow func(source.File)) error {
	if f.kept != nil {
		borrow(*f.kept)
		return nil
	}
	buffer, ok := buffers.Get().(*source.Buffer)
	if !ok {
		buffer = new(source.Buffer)
	}
	defer buffers.Put(buffer)
	file, err := buffer.Read(f.path)
	if err == nil {
		borrow(file)
	}
	return err
}

var buffers sync.Pool

// keep saves reading a file twice, if n files of its size take little memory.
func (f *problemFile) keep(file source.File, n int) {
	const little = 1 << 20
	if len(file.Text) <= little/n {
		f.kept = &source.File{Name: file.Name, Text: strings.Clone(file.Text)}
	}
}

func (s syntax) extension() string {
	return [...]string{pddl: ".pddl", bfgpText: ".txt", hddl: ".hddl"}[s]
}

func findDomain(path string) (domain string, isFolder bool, err error) {
	info, err := os.Stat(path)
	if err != nil || !info.IsDir() {
		return path, false, err
	}
	names := []string{"domain" + pddl.extension(), "domain" + bfgpText.extension(), "domain" + hddl.extension()}
	if _, err := os.Stat(filepath.Join(path, names[0])); err == nil {
		return filepath.Join(path, names[0]), true, nil // which saves listing a large folder twice
	}
	entries, err := list(path)
	if err != nil {
		return "", true, err
	}
	for _, name := range names {
		for _, e := range entries {
			if strings.EqualFold(e.Name(), name) {
				return filepath.Join(path, e.Name()), true, nil
			}
		}
	}
	return "", true, fmt.Errorf("%s: the folder holds no domain.pddl, domain.hddl or domain.txt; give the domain's file first", path)
}

// list is os.ReadDir without its sorting.
func list(folder string) ([]fs.DirEntry, error) {
	f, err := os.Open(folder)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return f.ReadDir(-1)
}

// finder collects problem files.
type finder struct {
	domain string // its path
	syntax syntax
	found  []*problemFile
}

func findProblems(paths []string, domain string, in syntax) ([]*problemFile, error) {
	f := finder{domain: filepath.Clean(domain), syntax: in}
	for _, path := range paths {
		if len(paths) > 1 && filepath.Clean(path) == f.domain {
			continue // as in: domain.pddl *.pddl
		}
		if err := f.add(path); err != nil {
			return nil, err
		}
	}
	if len(paths) > 1 {
		return f.found, separate(f.found)
	}
	return f.found, nil
}

func (f *finder) add(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if info.IsDir() {
		before := len(f.found)
		if err := f.walk(path, "", []fs.FileInfo{info}); err != nil || len(f.found) > before {
			return err
		}
		return fmt.Errorf("%s: the folder holds no problems (files named *%s)", path, f.syntax.extension())
	}
	file := &problemFile{path: path, relative: filepath.Base(path)}
	if !info.Mode().IsRegular() { // a pipe can be read only once
		text, err := source.Read(path)
		if err != nil {
			return err
		}
		file.kept = &text
	}
	f.found = append(f.found, file)
	return nil
}

// walk adds the problems below a folder in natural order. It follows links,
// except those back to one of the folders that it is in.
func (f *finder) walk(folder, relative string, within []fs.FileInfo) error {
	entries, err := list(folder)
	if err != nil {
		return err
	}
	entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool {
		return strings.HasPrefix(e.Name(), ".") || e.Type().IsRegular() && !f.hasExtension(e.Name())
	})
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return compareNaturally(a.Name(), b.Name()) })
	inFolder, inRelative := prefixOf(folder), prefixOf(relative)
	for _, e := range entries {
		file := &problemFile{path: inFolder + e.Name(), relative: inRelative + e.Name()}
		if !e.Type().IsRegular() {
			info, err := os.Stat(file.path) // a broken link goes on, for its Load to report
			if err == nil && info.IsDir() && !slices.ContainsFunc(within, func(outer fs.FileInfo) bool { return os.SameFile(outer, info) }) {
				if err := f.walk(file.path, file.relative, append(within, info)); err != nil {
					return err
				}
			}
			if err == nil && !info.Mode().IsRegular() || !f.hasExtension(e.Name()) {
				continue
			}
		}
		if file.path != f.domain && f.isProblem(file) {
			f.found = append(f.found, file)
		}
	}
	return nil
}

// prefixOf is what filepath.Join puts before a name in a folder. Thousands of files need not each have it cleaned.
func prefixOf(folder string) string { return strings.TrimSuffix(filepath.Join(folder, "x"), "x") }

func (f *finder) hasExtension(name string) bool {
	extension := filepath.Ext(name)
	return strings.EqualFold(extension, f.syntax.extension()) || f.syntax == hddl && strings.EqualFold(extension, pddl.extension())
}

// isProblem tells problems from the domains, plans and notes that share their
// extension. Opening thousands of files would be slow, so a numbered name that
// suggests nothing else is trusted. In doubt it says yes: Load then reports the file.
func (f *finder) isProblem(file *problemFile) bool {
	name := strings.ToLower(filepath.Base(file.path))
	suggests := func(words ...string) bool {
		return slices.ContainsFunc(words, func(w string) bool { return strings.Contains(name, w) })
	}
	other := suggests("plan", "sol", "readme", "note", "licen", "log")
	if !other && !suggests("dom") && strings.ContainsAny(name, "0123456789") {
		return true
	}
	text, err := source.Read(file.path)
	if err != nil {
		return true
	}
	const lead = 12 // words enough for (in-package x) (define (problem
	s, last := scanner{file: newFile(text.Name, text.Text)}, word{}
	for range lead {
		w := s.next()
		if last.text == "(" || last.text == "[" {
			if w.is("problem") || w.is("instance") {
				return true
			} else if w.is("domain") {
				return f.syntax == bfgpText && strings.Contains(strings.ToUpper(text.Text), "[GOAL]")
			}
		}
		last = w
	}
	return f.syntax != bfgpText && !other
}

// compareNaturally orders names with runs of digits as numbers: p2 before p10.
func compareNaturally(a, b string) int {
	digits := func(s string) (number, rest string) {
		n := 0
		for n < len(s) && isDigit(s[n]) {
			n++
		}
		for n > 1 && s[0] == '0' {
			s, n = s[1:], n-1
		}
		return s[:n], s[n:]
	}
	x, y := a, b
	for x != "" && y != "" {
		var order int
		if isDigit(x[0]) && isDigit(y[0]) {
			var m, n string
			m, x = digits(x)
			n, y = digits(y)
			order = cmp.Or(len(m)-len(n), strings.Compare(m, n))
		} else {
			order = int(nameBytes[x[0]]) - int(nameBytes[y[0]])
			x, y = x[1:], y[1:]
		}
		if order != 0 {
			return order
		}
	}
	return cmp.Or(len(x)-len(y), strings.Compare(a, b))
}

// separate makes all relative paths start at one folder if two different files
// would share one, so that what is written for one cannot replace the other's.
func separate(files []*problemFile) error {
	owners, clash := map[string]string{}, false
	for _, f := range files {
		stem := strings.ToLower(strings.TrimSuffix(f.relative, filepath.Ext(f.relative)))
		owner, taken := owners[stem]
		clash = clash || taken && owner != f.path
		owners[stem] = f.path
	}
	if !clash {
		return nil
	}
	var common string
	for i, f := range files {
		path, err := filepath.Abs(f.path)
		if err != nil {
			return err
		}
		f.relative = path
		if i == 0 {
			common = path
		}
		for common != "" && (!strings.HasPrefix(path, common) || !os.IsPathSeparator(common[len(common)-1])) {
			common = common[:len(common)-1]
		}
	}
	for _, f := range files {
		f.relative = f.relative[len(common):]
	}
	return nil
}
