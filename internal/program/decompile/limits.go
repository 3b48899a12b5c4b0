package decompile

import "bfgp/ram"

// The limits trade the length of the text against its gotos and its depth.
const (
	// maxCopies bounds the rounds of copying, and so how many statements are repeated
	// to save a goto or a section.
	maxCopies = 6
	// maxGrowth is the most nodes that copying may add. Each lowers to a few lines.
	maxGrowth = ram.MaxLines / 4
	// maxTailDepth is the nesting past which an early exit is written out, and not as
	// an "if" around the rest of the block.
	maxTailDepth = 8
	// maxChain is the most ifs that may each end with the next.
	maxChain = 2 * maxTailDepth
)
