package translator

import (
	"slices"
	"strings"

	"bfgp/pointers"
)

// rootType is the usual name of pointers.Root.
const rootType = "object"

func (r *resolver) declareType(name word) pointers.TypeID {
	r.checkName(name, "the name of a type")
	id, added := r.types.add(name.text)
	if added {
		if id == maxTypes {
			r.fail(name, "the domain has more than the limit of %d types", maxTypes)
		}
		r.domain.Types = append(r.domain.Types, pointers.Type{Name: name.text})
	}
	return pointers.TypeID(id)
}

// declareTypes reads the hierarchy. Naming a supertype declares it.
func (r *resolver) declareTypes(s *scanner) {
	r.nameRoot(*s)
	r.typedList(s, func(names []word, typ form) {
		for _, name := range names {
			r.declareType(name)
		}
		if !typ.isList() {
			r.declareType(typ.word)
		} else if typ.head() == "either" {
			for _, member := range typ.items[1:] {
				r.declareType(member.word)
			}
		}
		parent := r.typeOf(typ)
		for _, name := range names {
			r.addParent(name, r.declareType(name), parent)
		}
	})
	s.finish("the name of a type")
	for t := range r.domain.Types { // a type gains supertypes when its own do
		r.ancestors(word{at: s.pos}, pointers.TypeID(t))
	}
}

// nameRoot looks ahead for supertypes of "object". If it has any, the highest is
// the root, and "object" is a type like any other.
func (r *resolver) nameRoot(ahead scanner) {
	parents := map[string]word{}
	r.typedList(&ahead, func(names []word, typ form) {
		written := typ.at > 0
		for _, name := range names {
			if written && typ.isName() && !typ.is(name.text) {
				parents[strings.ToLower(name.text)] = typ.word
			}
		}
	})
	top := word{text: rootType}
	for range len(parents) + 1 { // a longer climb is a cycle, which addParent reports
		parent, ok := parents[strings.ToLower(top.text)]
		if !ok {
			r.types, r.domain.Types = nameTable{}, nil
			r.declareType(top)
			return
		}
		top = parent
	}
}

// addParent passes over a type's own name, as in "cargo crate - cargo".
func (r *resolver) addParent(at word, child, parent pointers.TypeID) {
	t := &r.domain.Types[child]
	if child == parent || slices.Contains(t.Parents, parent) {
		return
	}
	if slices.Contains(r.ancestors(at, parent), child) {
		r.fail(at, "the types form a cycle: %q cannot be a kind of %q, which is a kind of it", t.Name, r.typeName(parent))
	}
	t.Parents = append(t.Parents, parent)
	r.ancestors(at, child)
}

// ancestors enforces maxSupertypes.
func (r *resolver) ancestors(at word, t pointers.TypeID) []pointers.TypeID {
	above := r.domain.Ancestors(t)
	if len(above)-1 > maxSupertypes {
		r.fail(at, "the type %q has more than the limit of %d supertypes", r.typeName(t), maxSupertypes)
	}
	return above
}

func (r *resolver) typeName(t pointers.TypeID) string { return r.domain.Types[t].Name }

func (r *resolver) typeOf(f form) pointers.TypeID {
	if !f.isList() {
		id, ok := r.types.find(f.text)
		if !ok {
			r.unknown(f.word, "type", r.domain.TypeNames())
		}
		return pointers.TypeID(id)
	}
	if f.head() != "either" || len(f.items) < 2 {
		r.fail(f.word, "expected a type or (either TYPE ...)")
	}
	var members []pointers.TypeID
	for _, item := range f.items[1:] {
		members = append(members, r.typeOf(item))
	}
	slices.Sort(members)
	return r.union(f.items[0].word, slices.Compact(members))
}

// union returns the type of (either ...), named "either-a-b" so that a program
// can have pointers of it.
func (r *resolver) union(at word, members []pointers.TypeID) pointers.TypeID {
	covers := func(t pointers.TypeID) bool {
		return !slices.ContainsFunc(members, func(m pointers.TypeID) bool { return !r.domain.IsA(m, t) })
	}
	if i := slices.IndexFunc(members, covers); i >= 0 {
		return members[i]
	}
	names := []string{"either"}
	for _, m := range members {
		names = append(names, r.typeName(m))
	}
	for name := strings.Join(names, "-"); ; name += "-union" {
		id, taken := r.types.find(name)
		if taken && slices.Equal(r.children(pointers.TypeID(id)), members) {
			return pointers.TypeID(id)
		}
		if taken {
			continue
		}
		if !r.declaring {
			unsupported(r.file, at, "unions of types that the domain does not use")
		}
		union := r.declareType(word{name, at.at})
		for _, m := range members {
			r.addParent(at, m, union)
		}
		return union
	}
}

func (r *resolver) children(parent pointers.TypeID) (found []pointers.TypeID) {
	for t, typ := range r.domain.Types {
		if slices.Contains(typ.Parents, parent) {
			found = append(found, pointers.TypeID(t))
		}
	}
	return found
}
