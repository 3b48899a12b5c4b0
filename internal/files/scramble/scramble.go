// Package scramble rewrites PDDL with every symbol renamed and every unordered
// list shuffled. The tasks stay the same up to renaming, with the same plans, so
// a synthesizer that depends on neither names nor order does as well on them.
package scramble

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"bfgp/internal/files/source"
)

// Folder writes each .pddl file below src to the same place below dst, which
// must not exist yet. A name becomes the same name in all the files.
func Folder(src, dst string, seed uint64) error {
	var paths []string
	err := fs.WalkDir(os.DirFS(src), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && strings.EqualFold(filepath.Ext(path), ".pddl") {
			paths = append(paths, path)
		}
		return err
	})
	if err != nil {
		return fmt.Errorf("%s: %w", src, err)
	}
	if len(paths) == 0 {
		return fmt.Errorf("%s holds no .pddl file", src)
	}
	return Files(src, dst, paths, seed)
}

// Files is Folder for the given paths below src.
func Files(src, dst string, paths []string, seed uint64) error {
	if _, err := os.Lstat(dst); err == nil {
		return fmt.Errorf("%s already exists", dst)
	}
	s := newScrambler(seed)
	for _, path := range paths {
		if err := s.file(filepath.Join(src, path), filepath.Join(dst, path)); err != nil {
			return err
		}
	}
	return nil
}

type scrambler struct {
	rng   *rand.Rand
	names map[string]string
	taken map[string]bool
}

func newScrambler(seed uint64) *scrambler {
	s := &scrambler{rng: rand.New(rand.NewPCG(seed, 0)), names: map[string]string{}, taken: map[string]bool{}}
	for keyword := range strings.FieldsSeq(`define domain problem object number either and or not imply
		forall exists when increase decrease assign scale-up scale-down minimize maximize total-cost total-time`) {
		s.names[keyword] = keyword
	}
	return s
}

func (s *scrambler) file(src, dst string) error {
	file, err := source.Read(src)
	if err != nil {
		return err
	}
	text, err := s.text(file.Text)
	if err != nil {
		return fmt.Errorf("%s: %w", src, err)
	}
	if err := os.MkdirAll(filepath.Dir(dst), 0o755); err != nil {
		return err
	}
	return os.WriteFile(dst, []byte(text), 0o644)
}

func (s *scrambler) text(text string) (string, error) {
	tree, err := parse(text)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	s.scrambled(tree).write(&out, 0)
	out.WriteByte('\n')
	return out.String(), nil
}

func (s *scrambler) scrambled(n node) node {
	n.word = s.renamed(n.word)
	for i, item := range n.items {
		n.items[i] = s.scrambled(item)
	}
	switch n.head() {
	case "and", "or", ":init", ":predicates", ":requirements":
		shuffle(s.rng, n.items[1:])
	case ":types", ":constants", ":objects":
		n.items = append(n.items[:1], s.typedList(n.items[1:], "object")...)
	case ":functions":
		n.items = append(n.items[:1], s.typedList(n.items[1:], "number")...)
	case "define":
		// The grammar fixes the order of the sections before the actions.
		if first := slices.IndexFunc(n.items, func(n node) bool { return n.head() == ":action" }); first >= 0 {
			shuffle(s.rng, n.items[first:])
		}
	}
	return n
}

// renamed leaves keywords, numbers and operators alone.
func (s *scrambler) renamed(word string) string {
	if variable, ok := strings.CutPrefix(word, "?"); ok {
		return "?" + s.renamed(variable)
	}
	if word == "" || word[0] < 'a' {
		return word
	}
	for s.names[word] == "" {
		var letters [6]byte
		for i := range letters {
			letters[i] = 'a' + byte(s.rng.IntN(26))
		}
		letters[3] = '0' + byte(s.rng.IntN(10)) // no keyword has a digit
		if name := string(letters[:]); !s.taken[name] {
			s.names[word], s.taken[name] = name, true
		}
	}
	return s.names[word]
}

// typedList shuffles "a b - t c" as the three entries "a - t", "b - t" and
// "c - unstated". A list that states no type stays that way.
func (s *scrambler) typedList(items []node, unstated string) []node {
	var entries [][]node
	typed := 0
	setType := func(typ node) {
		for ; typed < len(entries); typed++ {
			entries[typed] = append(entries[typed], node{word: "-"}, typ)
		}
	}
	for i := 0; i < len(items); i++ {
		if items[i].word == "-" && i+1 < len(items) {
			i++
			setType(items[i])
		} else {
			entries = append(entries, []node{items[i]})
		}
	}
	if typed > 0 {
		setType(node{word: unstated})
	}
	shuffle(s.rng, entries)
	return slices.Concat(entries...)
}

func shuffle[T any](rng *rand.Rand, items []T) {
	rng.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
}
