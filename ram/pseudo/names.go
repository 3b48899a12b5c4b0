package pseudo

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"bfgp/pointers"
	"bfgp/ram"
)

// connective reports whether a keyword may be followed directly by "(". Any
// other word in that place is a name, so next(a, b) needs no quotes.
func connective(word string) bool {
	switch strings.ToLower(word) {
	case "not", "and", "or", "if", "elif", "while", "until", "where":
		return true
	}
	return false
}

func keyword(word string) bool {
	switch strings.ToLower(word) {
	case "for", "each", "in", "reversed", "find", "some", "no", "minimizing", "maximizing", "else", "loop", "repeat",
		"break", "continue", "stop", "pass", "var", "next", "previous", "first", "last", "label", "goto", "travel", "to",
		"goal", "can", "reachable", "distance", "index", "is", "true", "false":
		return true
	}
	return connective(word)
}

// isWord reports whether the lexer reads a name as one word.
func isWord(name string) bool {
	for i, r := range name {
		if !unicode.IsLetter(r) && r != '_' && (i == 0 || r != '-' && !unicode.IsNumber(r)) {
			return false
		}
	}
	return name != ""
}

// spell quotes a name if it needs that. A called name is followed by "(".
func spell(name string, called bool) string {
	if !isWord(name) || connective(name) || keyword(name) && !called {
		return strconv.Quote(name)
	}
	return name
}

// reserved reports whether a variable with this name would hide a constant or
// a function that takes no arguments.
func reserved(d *pointers.Domain, name string) bool {
	return slices.ContainsFunc(d.Constants, func(o pointers.Object) bool { return o.Name == name }) ||
		slices.ContainsFunc(d.Functions, func(f pointers.Function) bool { return len(f.Params) == 0 && f.Name == name })
}

// numbered returns name, or else the first of name2, name3, … that is not taken.
func numbered(name string, taken func(string) bool) string {
	stem := strings.TrimRight(name, "0123456789")
	for n := 2; taken(name); n++ {
		name = stem + strconv.Itoa(n)
	}
	return name
}

// paramType is the type that an operand needs of its argument i.
func paramType(d *pointers.Domain, o ram.Operand, i int) (pointers.TypeID, bool) {
	switch {
	case o.View == ram.Index || o.View == ram.Same:
		return 0, false
	case o.View == ram.Can && i < d.Schemas[o.Schema].Arity:
		return d.Schemas[o.Schema].Vars[i].Type, true
	case o.View != ram.Can && i < len(d.Functions[o.Func].Params):
		return d.Functions[o.Func].Params[i], true
	}
	return 0, false
}

// narrowest returns the widest type that lies within all of the given ones.
func narrowest(d *pointers.Domain, types []pointers.TypeID) (pointers.TypeID, bool) {
	within := func(t pointers.TypeID) bool {
		return !slices.ContainsFunc(types, func(super pointers.TypeID) bool { return !d.IsA(t, super) })
	}
	if i := slices.IndexFunc(types, within); i >= 0 {
		return types[i], true
	}
	var fitting []pointers.TypeID
	for t := range pointers.TypeID(len(d.Types)) {
		if within(t) {
			fitting = append(fitting, t)
		}
	}
	for _, super := range fitting {
		if !slices.ContainsFunc(fitting, func(t pointers.TypeID) bool { return !d.IsA(t, super) }) {
			return super, true
		}
	}
	return 0, false
}
