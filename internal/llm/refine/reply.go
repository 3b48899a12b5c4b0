package refine

import (
	"slices"
	"strings"
)

// parts is a reply taken apart. With no fence, all of it is code.
type parts struct {
	words, code    string
	fenced, closed bool
}

type block struct {
	tag, code string
	start     int // of its fence in the reply
	closed    bool
}

// split finds the code of a reply. Of the blocks with the language's tag, or of
// all if none has it, that is the last, passing over snippets: those under a
// third the size of the longest.
func split(reply, language string) parts {
	reply = strings.ReplaceAll(reply, "\r\n", "\n")
	// Local reasoning models put their drafts in the reply.
	if _, answer, found := strings.Cut(reply, "</think>"); found {
		reply = answer
	} else if strings.HasPrefix(strings.TrimSpace(reply), "<think>") {
		return parts{}
	}
	all := blocks(reply)
	if len(all) == 0 {
		return parts{code: strings.Trim(reply, "\n")}
	}
	foreign := func(b block) bool { return !strings.EqualFold(b.tag, language) }
	if tagged := slices.DeleteFunc(slices.Clone(all), foreign); len(tagged) > 0 {
		all = tagged
	}
	longest := len(slices.MaxFunc(all, func(a, b block) int { return len(a.code) - len(b.code) }).code)
	all = slices.DeleteFunc(all, func(b block) bool { return 3*len(b.code) < longest })
	b := all[len(all)-1]
	return parts{words: strings.TrimSpace(reply[:b.start]), code: strings.Trim(b.code, "\n"), fenced: true, closed: b.closed}
}

// blocks lists the fenced blocks, each without the indentation of its fence.
func blocks(text string) []block {
	var (
		found         []block
		code          strings.Builder
		fence, indent string // of the open block
		offset        int
	)
	for line := range strings.Lines(text) {
		trimmed := strings.TrimSpace(line)
		tag := strings.TrimLeft(trimmed, "`~")
		marks := trimmed[:len(trimmed)-len(tag)]
		switch {
		case fence == "" && len(marks) >= 3 && !strings.Contains(tag, "`"):
			fence = marks
			indent, _, _ = strings.Cut(line, marks)
			found = append(found, block{tag: strings.TrimSpace(tag), start: offset})
			code.Reset()
		case fence != "" && tag == "" && strings.HasPrefix(marks, fence):
			fence, found[len(found)-1].closed = "", true
		case fence != "":
			code.WriteString(strings.TrimPrefix(line, indent))
			found[len(found)-1].code = code.String()
		}
		offset += len(line)
	}
	return found
}
