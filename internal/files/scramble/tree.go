package scramble

import (
	"errors"
	"regexp"
	"strings"
	"sync"
)

// node is a word, or a list when the word is empty.
type node struct {
	word  string
	items []node
}

func (n node) head() string {
	if len(n.items) == 0 {
		return ""
	}
	return n.items[0].word
}

var comment = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`;[^\r\n]*`) })

// parse reads the one expression of a PDDL file, in lower case and without
// comments. It shares nothing with the translator, whose work is under test.
func parse(text string) (node, error) {
	text = strings.ToLower(comment().ReplaceAllString(text, ""))
	open := []node{{}}
	for word := range strings.FieldsSeq(strings.NewReplacer("(", " ( ", ")", " ) ", "?", " ?").Replace(text)) {
		item := node{word: word}
		switch word {
		case "(":
			open = append(open, node{})
			continue
		case ")":
			if len(open) == 1 {
				return node{}, errors.New("a parenthesis closes nothing")
			}
			item, open = open[len(open)-1], open[:len(open)-1]
		}
		last := &open[len(open)-1]
		if len(word) > 1 && word[0] == '-' && word[1] >= 'a' { // a type, as in "?x -place"
			last.items = append(last.items, node{word: "-"})
			item.word = word[1:]
		}
		last.items = append(last.items, item)
	}
	if len(open) > 1 {
		return node{}, errors.New("a parenthesis is never closed")
	}
	if top := open[0].items; len(top) == 1 && top[0].head() == "define" {
		return top[0], nil
	}
	return node{}, errors.New("expected one (define ...)")
}

// write starts a line at each section and at each of a section's lists.
func (n node) write(out *strings.Builder, depth int) {
	if n.word != "" {
		out.WriteString(n.word)
		return
	}
	out.WriteByte('(')
	for i, item := range n.items {
		if item.word == "" && depth < 2 {
			out.WriteString("\n  "[:depth+2])
		} else if i > 0 {
			out.WriteByte(' ')
		}
		item.write(out, depth+1)
	}
	out.WriteByte(')')
}
