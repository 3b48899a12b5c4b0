// Package process starts other programs so that stopping one also stops all that
// it has started: a pipeline's stages, or the compilers of a build.
package process

import "time"

// pipeWait bounds the wait for a program's output once it has ended, since a
// server that it started may keep the pipes open.
const pipeWait = time.Second
