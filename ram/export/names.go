package export

import (
	"slices"
	"strconv"
	"strings"

	"bfgp/pointers"
)

// words reduces a user's name to lower-case ASCII words that start with a
// letter. The noun says what it names, for when that leaves too little.
func words(name, noun string) string {
	const longest = 60
	text := strings.Join(strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9')
	}), " ")
	if text == "" || text[0] <= '9' {
		text = noun + " " + text
	}
	return strings.TrimSpace(text[:min(len(text), longest)])
}

func plural(noun string) string {
	stem, last := noun[:len(noun)-1], noun[len(noun)-1]
	switch {
	case last == 's' || last <= '9' || len(noun) < 3:
		return "all " + noun
	case last == 'x' || strings.HasSuffix(noun, "ch") || strings.HasSuffix(noun, "sh"):
		return noun + "es"
	case last == 'y' && !strings.ContainsAny(stem[len(stem)-1:], "aeiou"):
		return stem + "ies"
	}
	return noun + "s"
}

// namer hands out the identifiers of one file. No name hides another, which
// Python's function-wide scopes could not express.
type namer struct {
	lang    *dialect
	globals map[string]bool // reserved words too
	locals  map[string]bool // of all functions so far
}

// global returns a name that nothing else in the file has, or will have.
func (n *namer) global(words string) string {
	name := n.free(words, func(name string) bool { return n.locals[name] })
	n.globals[name] = true
	return name
}

// local returns a name that is neither global nor that of a visible variable.
func (n *namer) local(words string, visible []*variable) string {
	name := n.free(words, func(name string) bool {
		return slices.ContainsFunc(visible, func(v *variable) bool { return v.name == name })
	})
	n.locals[name] = true
	return name
}

func (n *namer) free(words string, taken func(string) bool) string {
	stem := n.lang.local(words)
	name := stem
	if n.globals[name] && !strings.Contains(words, " ") { // as is usual for a keyword
		name += "_"
	}
	for i := 2; n.globals[name] || taken(name); i++ {
		name = strings.TrimRight(stem, "0123456789") + strconv.Itoa(i)
	}
	return name
}

// listedName is the name under which a planner's reader finds a function. A
// mark, or a predicate that has a number's name, gets a second word, which no file can spell.
func listedName(f pointers.Function) string {
	if f.Mark {
		return f.Name + " mark"
	}
	if f.Declared != "" {
		return f.Declared + " holds"
	}
	return f.Name
}
