package translator

import (
	"cmp"
	"errors"
	"strings"

	"bfgp/internal/files/source"
)

// Nearly any character may be part of a name, so the comments of other languages
// would pass for names in a list, and elsewhere cause errors that mislead.

func (w word) opensForeignComment() bool {
	text := w.text
	if text == "" {
		return false
	}
	switch text[0] {
	case '#':
		return text != "#t" // the time of PDDL+, which is refused as such
	case '%':
		return true
	case '/':
		return strings.HasPrefix(text, "//") || strings.HasPrefix(text, "/*")
	}
	return strings.HasSuffix(text, "//")
}

const secondDefinition = "a second definition starts here; give the domain and each problem a file of its own"

// foreignText reports the first foreign comment, code fence, colour code or second
// definition in a part of a file. Most can unbalance the parentheses, and so surface far away.
func foreignText(s *scanner) error {
	var last word
	defined := false
	for w := s.next(); w.text != ""; last, w = w, s.next() {
		defines := last.text == "(" && w.is("define") && s.peek() == '('
		switch {
		case w.opensForeignComment():
			return s.file.Errorf(w.at, `%s looks like a comment, but a comment starts with ";"`, w)
		case strings.HasPrefix(w.text, "```"):
			return s.file.Errorf(w.at, "%s is a Markdown code fence; keep only the text between the fences", w)
		case w.text == "[" && strings.HasSuffix(s.file.Text[:w.at], "\x1b"):
			return s.file.Errorf(w.at, "this is a terminal's colour code; save the text without colours")
		case defines && defined:
			return s.file.Errorf(last.at, secondDefinition)
		}
		defined = defined || defines
	}
	return nil
}

// blameForeignText is deferred, to give foreign text as the cause of a file's mistake.
func blameForeignText(file source.File, err *error) {
	if wrong, ok := errors.AsType[*source.Error](*err); ok && wrong.File == file.Name {
		*err = cmp.Or(foreignText(&scanner{file: file}), *err)
	}
}

// refuseForeignLine is for plans, whose other lines may be a log that holds anything.
func refuseForeignLine(file source.File, at int) {
	if err := foreignText(scanPart(file, lineAt(file, at))); err != nil {
		panic(mistake{err})
	}
}

// lineAt returns the rest of the line in which an offset stands.
func lineAt(file source.File, at int) word { return word{file.Text[at:endOfLine(file.Text, at)], at} }
