// Package translator turns text into the model of package pointers: PDDL, HDDL
// and BFGP++ domains and problems, and plans. It also prints the model as PDDL.
//
// Reading has two stages. A participle grammar finds a file's structure, and
// receives the body of each section as one token; BFGP++ text is just cut at its
// headings. The bodies are then scanned and resolved in the order that their
// names depend on each other. Ground facts, the bulk of a problem, go straight to
// the model; any other text becomes a tree of forms first, and only that route
// reports mistakes.
//
// Time and memory are linear in the size of the text, and in the expansion of
// universal goals, which has a limit. Letter case never matters.
// Every mistake reads "file:line:column: cause", and whatever is not
// supported is refused by name.
package translator

import (
	"strings"

	"bfgp/internal/files/source"
	"bfgp/pointers"
)

// ParseDomain reads a domain in PDDL, HDDL or BFGP++ text. The name is used in errors.
//
// BFGP++ text does not say which functions are predicates. ParseDomain takes
// those that the actions use, and use only with 0 and 1; Open looks at the
// problems too.
func ParseDomain(name, text string) (_ *pointers.Domain, err error) {
	file := newFile(name, text)
	defer blameForeignText(file, &err)
	defer catch(&err)
	if syntaxOf(file) == pddl {
		return pddlDomain(file), nil
	}
	d := parseTextDomain(file)
	return d.resolve(d.candidates(false)), nil
}

// ParseProblem reads a problem of d in PDDL, HDDL or BFGP++ text.
func ParseProblem(d *pointers.Domain, name, text string) (*pointers.Instance, error) {
	return newVocabulary(d).problem(source.File{Name: name, Text: text})
}

// newFile drops a byte-order mark, and the no-break spaces of text that was
// pasted from a page. Lines and columns stay as they were.
func newFile(name, text string) source.File {
	return source.File{Name: name, Text: strings.ReplaceAll(strings.TrimPrefix(text, "\uFEFF"), "\u00A0", " ")}
}

// mistake carries an error out of the recursive readers, which stop at the first.
type mistake struct{ error }

func fail(file source.File, at int, format string, args ...any) {
	panic(mistake{file.Errorf(at, format, args...)})
}

// catch is deferred by every entry point, to return a mistake as its error.
func catch(err *error) {
	switch r := recover().(type) {
	case nil:
	case mistake:
		*err = r.error
	default:
		panic(r)
	}
}
