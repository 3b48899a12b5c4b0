package sandbox

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/scanner"
)

// maxSource is over twenty times the longest heuristic that a model has written.
const maxSource = 1 << 20

// pure lists the standard packages that a guest may import. None of them gives
// access to files, the network, processes, clocks, goroutines or raw memory.
var pure = [...]string{"cmp", "container/heap", "container/list", "maps", "math", "math/bits", "slices", "sort", "strconv", "strings"}

// Imports lists all that a guest of this kit may import.
func (k *Kit) Imports() []string { return slices.Concat(k.API, pure[:]) }

// guard refuses what would let a file out of Go's memory safety or its imports.
// It reads only tokens, which is enough: import and go are reserved words.
func (k *Kit) guard(name, code string) (err error) {
	if len(code) > maxSource {
		return &Fault{Refused, fmt.Sprintf("%s: the file is longer than %d bytes", name, maxSource)}
	}
	var s scanner.Scanner
	s.Init(strings.NewReader(code))
	s.Mode &^= scanner.SkipComments
	refuse := func(format string, args ...any) {
		if err == nil {
			err = &Fault{Refused, fmt.Sprintf("%s:%d:%d: %s", name, max(s.Line, 1), max(s.Column, 1), fmt.Sprintf(format, args...))}
		}
	}
	s.Error = func(_ *scanner.Scanner, message string) { refuse("%s", message) }
	importing, grouped, previous := false, false, ""
	for token := s.Scan(); token != scanner.EOF && err == nil; token = s.Scan() {
		text := s.TokenText()
		switch {
		case token == scanner.Comment:
			if directive(text) {
				refuse("compiler directives are not allowed")
			}
			continue
		case previous == "package" && text != guestPackage:
			refuse("the package must be called %s", guestPackage)
		case text == "go":
			refuse("goroutines are not allowed")
		case text == "import":
			importing = true
		case importing && (token == '(' || token == ')'):
			importing, grouped = token == '(', token == '('
		case importing && (token == scanner.String || token == scanner.RawString):
			if path, _ := strconv.Unquote(text); !slices.Contains(k.Imports(), path) {
				refuse("%s may not be imported; the choice is %s", text, strings.Join(k.Imports(), ", "))
			}
			importing = grouped
		}
		previous = text
	}
	return err
}

func directive(comment string) bool {
	return slices.ContainsFunc([]string{"//go:", "//line ", "/*line ", "//export ", "// +build", "//+build"},
		func(prefix string) bool { return strings.HasPrefix(comment, prefix) })
}
