// Package docs embeds the pages of the manual that the program itself needs.
package docs

import _ "embed"

// Language is the reference of the pseudo-code language, in Markdown.
//
//go:embed language.md
var Language string
