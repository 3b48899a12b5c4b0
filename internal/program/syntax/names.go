package syntax

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"bfgp/pointers"
)

// Connective reports whether a keyword may be followed directly by "(". Any
// other word in that place is a name, so next(a, b) needs no quotes.
func Connective(word string) bool {
	word = strings.ToLower(word)
	switch word {
	case "not", "and", "or", "elif", "until", "where":
		return true
	}
	op, starts := StmtStarting(word)
	return starts && op.Kind().Layout == WordCondition
}

// Keyword reports whether a word, in any case, belongs to the language.
func Keyword(word string) bool {
	word = strings.ToLower(word)
	switch word {
	case "each", "in", "reversed", "some", "no", "minimizing", "maximizing", "else", "loop", "pass", "first", "last", "to",
		"goal", "can", "reachable", "distance", "index", "is", "true", "false",
		"not", "and", "or", "elif", "until", "where":
		return true
	}
	op, starts := StmtStarting(word)
	return starts && op != Hole
}

// IsWord reports whether the lexer reads a name as one word.
func IsWord(name string) bool {
	for i, r := range name {
		if !unicode.IsLetter(r) && r != '_' && (i == 0 || r != '-' && !unicode.IsNumber(r)) {
			return false
		}
	}
	return name != ""
}

// Spell quotes a name if it needs that. A called name is followed by "(".
func Spell(name string, called bool) string {
	if !IsWord(name) || Keyword(name) && (!called || Connective(name)) {
		return strconv.Quote(name)
	}
	return name
}

// Reserved reports whether a variable cannot have a name: it is a keyword, or
// would hide a constant or a function that takes no arguments.
func Reserved(d *pointers.Domain, name string) bool {
	return Keyword(name) ||
		slices.ContainsFunc(d.Constants, func(o pointers.Object) bool { return o.Name == name }) ||
		slices.ContainsFunc(d.Functions, func(f pointers.Function) bool { return len(f.Params) == 0 && f.Name == name })
}

// Numbered returns name, or else the first of name2, name3, … that is not taken.
func Numbered(name string, taken func(string) bool) string {
	stem := strings.TrimRight(name, "0123456789")
	for n := 2; taken(name); n++ {
		name = stem + strconv.Itoa(n)
	}
	return name
}

// NumberType is what stands for a type in "n in number". It is never one of the domain's.
func NumberType(d *pointers.Domain) string {
	return Numbered("number", func(name string) bool {
		_, taken := d.TypeNames().Find(name)
		return taken
	})
}

// AsCondition is what the name of a function means where a condition stands: the
// predicate that PDDL declares with the name of that fluent, or else the function itself.
func AsCondition(d *pointers.Domain, f pointers.FuncID) pointers.FuncID {
	for g, fn := range d.Functions {
		if fn.Declared != "" && strings.EqualFold(fn.Declared, d.Functions[f].Name) {
			return pointers.FuncID(g)
		}
	}
	return f
}
