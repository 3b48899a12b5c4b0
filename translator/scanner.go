package translator

import (
	"strconv"
	"strings"

	"bfgp/internal/files/source"
)

// syntax is one of the input formats.
type syntax uint8

const (
	pddl syntax = iota
	bfgpText
	hddl // differs from pddl only in the names of its files
)

func syntaxOf(file source.File) syntax {
	if s := (scanner{file: file}); s.peek() == '[' {
		return bfgpText
	}
	return pddl
}

// nameBytes maps each byte that can continue a name to its lower case, and any
// other to 0. It is a constant so that it costs nothing at start-up.
const nameBytes = "" +
	"\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00" +
	"\x00!\"#$%&'\x00\x00*+\x00-./0123456789\x00\x00<=>\x00" +
	"@abcdefghijklmnopqrstuvwxyz\x00\\\x00^_`abcdefghijklmnopqrstuvwxyz{|}~\x00" +
	"\x80\x81\x82\x83\x84\x85\x86\x87\x88\x89\x8a\x8b\x8c\x8d\x8e\x8f\x90\x91\x92\x93\x94\x95\x96\x97\x98\x99\x9a\x9b\x9c\x9d\x9e\x9f" +
	"\xa0\xa1\xa2\xa3\xa4\xa5\xa6\xa7\xa8\xa9\xaa\xab\xac\xad\xae\xaf\xb0\xb1\xb2\xb3\xb4\xb5\xb6\xb7\xb8\xb9\xba\xbb\xbc\xbd\xbe\xbf" +
	"\xc0\xc1\xc2\xc3\xc4\xc5\xc6\xc7\xc8\xc9\xca\xcb\xcc\xcd\xce\xcf\xd0\xd1\xd2\xd3\xd4\xd5\xd6\xd7\xd8\xd9\xda\xdb\xdc\xdd\xde\xdf" +
	"\xe0\xe1\xe2\xe3\xe4\xe5\xe6\xe7\xe8\xe9\xea\xeb\xec\xed\xee\xef\xf0\xf1\xf2\xf3\xf4\xf5\xf6\xf7\xf8\xf9\xfa\xfb\xfc\xfd\xfe\xff"

// word is a name, variable, keyword or number, and its offset in the file.
type word struct {
	text string
	at   int
}

func (w word) is(keyword string) bool { return strings.EqualFold(w.text, keyword) }

// String quotes the word for a message.
func (w word) String() string {
	const longest = 60
	if len(w.text) > longest {
		return strconv.Quote(w.text[:longest] + "...")
	}
	return strconv.Quote(w.text)
}

// form is a word, or a list in parentheses, whose word is then "(".
type form struct {
	word
	items []form
}

func (f form) isList() bool { return f.text == "(" }

// head is the first word of a list, in lower case.
func (f form) head() string {
	if len(f.items) == 0 {
		return ""
	}
	return strings.ToLower(f.items[0].text)
}

// scanner reads the words of a part of a file. The file's text is cut off at the
// end of that part, and offsets stay those of the whole file.
type scanner struct {
	file source.File
	pos  int
}

// scanPart scans a word that was cut from the file.
func scanPart(file source.File, part word) *scanner {
	file.Text = file.Text[:part.at+len(part.text)]
	return &scanner{file: file, pos: part.at}
}

// endOfText is what peek returns when nothing is left; NUL itself is a space.
const endOfText = 0

// peek skips spaces and comments, and returns the next byte.
func (s *scanner) peek() byte {
	text := s.file.Text
	for {
		s.pos = skipSpaces(text, s.pos)
		if s.pos == len(text) {
			return endOfText
		}
		if text[s.pos] != ';' {
			return text[s.pos]
		}
		s.pos = endOfLine(text, s.pos)
	}
}

func skipSpaces(text string, p int) int {
	for uint(p) < uint(len(text)) && text[p] <= ' ' {
		p++
	}
	return p
}

func endOfLine(text string, p int) int {
	for p < len(text) && text[p] != '\n' && text[p] != '\r' {
		p++
	}
	return p
}

// next returns a word, or one punctuation mark, or "" at the end.
func (s *scanner) next() word {
	c := s.peek()
	text, start := s.file.Text, s.pos
	if c == endOfText {
		return word{at: start}
	}
	p := start + 1
	if nameBytes[c] != 0 || c == '?' || c == ':' {
		for p < len(text) && nameBytes[text[p]] != 0 {
			p++
		}
	}
	s.pos = p
	return word{text[start:p], start}
}

// accept skips the next byte if it is c.
func (s *scanner) accept(c byte) bool {
	if s.peek() != c {
		return false
	}
	s.pos++
	return true
}

func (s *scanner) expect(c byte) {
	if !s.accept(c) {
		s.unexpected(s.next(), strconv.Quote(string(c)))
	}
}

// finish checks that nothing is left.
func (s *scanner) finish(expected string) {
	if s.peek() != endOfText {
		s.unexpected(s.next(), expected)
	}
}

func (s *scanner) unexpected(found word, expected string) {
	if found.text == "" {
		fail(s.file, found.at, "expected %s", expected)
	}
	fail(s.file, found.at, "expected %s, found %s", expected, found)
}

// name returns a word that is neither punctuation, a keyword nor a variable.
func (s *scanner) name(expected string) word {
	w := s.next()
	if !w.isName() {
		s.unexpected(w, expected)
	}
	return w
}

func (w word) isName() bool {
	return w.text != "" && nameBytes[w.text[0]] != 0 && !w.opensForeignComment()
}

func (w word) isVariable() bool { return len(w.text) > 1 && w.text[0] == '?' }

// form reads one form that stands inside depth lists.
func (s *scanner) form(depth int) form {
	f := form{word: s.next()}
	switch f.text {
	case "", ")":
		s.unexpected(f.word, `a name or "("`)
	case "(":
		s.checkDepth(f.at, depth)
		var few [8]form // most lists are short, and get one allocation of the right size
		items := few[:0]
		for s.more(f.at) {
			items = append(items, s.form(depth+1))
		}
		f.items = append(f.items, items...)
	}
	return f
}

func (s *scanner) checkDepth(at, depth int) {
	if depth >= source.MaxDepth {
		fail(s.file, at, "parentheses nest deeper than the limit of %d", source.MaxDepth)
	}
}

// more reports whether the list opened at an offset goes on, and closes it if not.
func (s *scanner) more(opened int) bool {
	if s.peek() == endOfText {
		fail(s.file, opened, `this "(" is never closed`)
	}
	return !s.accept(')')
}
