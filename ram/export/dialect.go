package export

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// dialect is how one language spells what the emitter builds. The strings with
// verbs are formats.
type dialect struct {
	Language
	runtime string
	margin  int // the depth at which functions stand
	indent  string
	comment string
	end     string // of a simple statement
	open    string // ends the header of a block
	close   string // a line of its own; empty if indentation ends blocks

	yes, no, not, and, or string

	test, elseIf, orElse, while, forever string
	list, tuple                          string // of arguments, and of results
	members                              string // all objects of a type
	holds, value                         string // the methods that read a predicate and a number
	adapter                              string // a function of the list "args"
	zero                                 string // as a Number
}

func dialectOf(l Language) *dialect {
	switch l {
	case Python:
		return &dialect{
			Language: l, runtime: "python", indent: "    ", comment: "#", open: ":",
			yes: "True", no: "False", not: "not ", and: "and", or: "or",
			test: "if %s", elseIf: "el", orElse: "else", while: "while %s", forever: "while True",
			list: "[%s]", tuple: "%s", members: "%s", adapter: "lambda args: %s", zero: "0",
		}
	case Go:
		return &dialect{
			Language: l, runtime: "go", indent: "\t", comment: "//", open: " {", close: "}",
			yes: "true", no: "false", not: "!", and: "&&", or: "||",
			test: "if %s", elseIf: "} else ", orElse: "} else", while: "for %s", forever: "for",
			list: "Args{%s}", tuple: "%s", members: "%s.all()", holds: ".holds", value: ".value",
			adapter: "func(args Args) bool { return %s }", zero: "Number(0)",
		}
	default:
		return &dialect{
			Language: l, runtime: "cpp", margin: 1, indent: "    ", comment: "//", end: ";", open: " {", close: "}",
			yes: "true", no: "false", not: "!", and: "&&", or: "||",
			test: "if (%s)", elseIf: "} else ", orElse: "} else", while: "while (%s)", forever: "while (true)",
			list: "{%s}", tuple: "{%s}", members: "%s",
			adapter: "[this](const Args& args) { return %s; }", zero: "0",
		}
	}
}

// local spells lower-case words as a variable, a generated function or a method.
func (l *dialect) local(words string) string {
	if l.Language != Go {
		return strings.ReplaceAll(words, " ", "_")
	}
	return words[:1] + l.global(words)[1:]
}

// global spells a function of the runtime. In Go a capital keeps it apart from
// every generated name.
func (l *dialect) global(words string) string {
	if l.Language != Go {
		return l.local(words)
	}
	var name strings.Builder
	for word := range strings.FieldsSeq(words) {
		name.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	return name.String()
}

// constant spells a constant of the runtime.
func (l *dialect) constant(word string) string {
	if l.Language == Go {
		return l.global(word)
	}
	return strings.ToUpper(word)
}

// quote writes a string literal, in ASCII, that holds exactly the given bytes.
func (l *dialect) quote(text string) string {
	if l.Language == Go {
		return strconv.QuoteToASCII(text)
	}
	out := []byte{'"'}
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == '"' || r == '\\' || r == '?' && l.Language == CPP: // "??/" is a trigraph
			out = append(out, '\\', byte(r))
		case ' ' <= r && r <= '~':
			out = append(out, byte(r))
		case l.Language == CPP:
			out, size = fmt.Appendf(out, `\%03o`, text[0]), 1
		case r == utf8.RuneError && size == 1: // as the runtime decodes a stray byte
			out = fmt.Appendf(out, `\udc%02x`, text[0])
		default:
			out = fmt.Appendf(out, `\U%08x`, r)
		}
		text = text[size:]
	}
	return string(append(out, '"'))
}

// commentLine writes text as a comment that ends with its line.
func (l *dialect) commentLine(text string) string {
	text = strings.TrimRight(visible(text), " ")
	if strings.HasSuffix(text, `\`) || strings.HasSuffix(text, "??/") { // C++ would join the next line to it
		text += "."
	}
	if strings.HasPrefix(strings.TrimLeft(text, " "), "+build") { // Go's tools look for this anywhere
		text = "(" + text + ")"
	}
	return strings.TrimRight(l.comment+" "+text, " ")
}

// visible turns line breaks, controls and marks that reorder text into spaces,
// and bytes that are not UTF-8 into U+FFFD.
func visible(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return ' '
	}, text)
}
