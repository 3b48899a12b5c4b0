package pointers

import "strings"

// Names lists the names of one namespace, indexed by identifier.
type Names []string

// Find looks up a name as a program spells it. Case never matters, and "-" and
// "_" match each other where that is unambiguous.
func (n Names) Find(name string) (int, bool) {
	loose, found, matches := strings.ReplaceAll(name, "-", "_"), 0, 0
	for i, known := range n {
		if strings.EqualFold(known, name) {
			return i, true
		}
		if strings.EqualFold(strings.ReplaceAll(known, "-", "_"), loose) {
			found = i
			matches++
		}
	}
	return found, matches == 1
}

func namesOf[T any](items []T, name func(T) string) Names {
	names := make(Names, len(items))
	for i, item := range items {
		names[i] = name(item)
	}
	return names
}

// TypeNames lists the types by TypeID.
func (d *Domain) TypeNames() Names {
	return namesOf(d.Types, func(t Type) string { return t.Name })
}

// FunctionNames lists the functions by FuncID.
func (d *Domain) FunctionNames() Names {
	return namesOf(d.Functions, func(f Function) string { return f.Name })
}

// SchemaNames lists the action schemas by SchemaID.
func (d *Domain) SchemaNames() Names {
	return namesOf(d.Schemas, func(s Schema) string { return s.Name })
}

// ConstantNames lists the constants by ObjectID.
func (d *Domain) ConstantNames() Names {
	return namesOf(d.Constants, func(o Object) string { return o.Name })
}
