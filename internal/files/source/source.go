// Package source reads the text files that users write and reports mistakes in
// them by position. Every parser in the product shares its limits and its errors.
package source

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"sync/atomic"
	"syscall"
	"unicode/utf8"
	"unsafe"

	"bfgp/internal/work/room"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// MaxBytes is the largest file read: over twenty times the largest task of
	// the 2023 planning competition.
	MaxBytes = 256 << 20
	// MaxDepth is the deepest nesting parsed. Parsers recurse, and people's
	// files stay under thirty levels.
	MaxDepth = 200
)

// large is the size from which a file's memory is asked for: less is lost in any limit.
const large = 16 << 20

var admission atomic.Pointer[func(bytes int64) error]

// Admit names who may refuse the memory for a large file, from now on. A file is
// read in one piece, which is too sudden for a watchdog.
func Admit(admit func(bytes int64) error) { admission.Store(&admit) }

// File is the UTF-8 text of a file, without a byte-order mark.
type File struct {
	Name string
	Text string
}

// Read loads a file of at most MaxBytes.
func Read(path string) (File, error) { return new(Buffer).read(path, os.O_RDONLY) }

// Buffer reads many files into the same memory.
type Buffer struct{ bytes bytes.Buffer }

// Read is like the function Read, but for regular files only. The next call
// overwrites the text, and every string cut from it.
func (b *Buffer) Read(path string) (File, error) {
	// The flag means nothing to a regular file, and spares the four system calls
	// with which package os would set and clear it.
	return b.read(path, os.O_RDONLY|syscall.O_NONBLOCK)
}

func (b *Buffer) read(path string, flags int) (File, error) {
	f, err := os.OpenFile(path, flags, 0)
	if err != nil {
		return File{}, err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return File{}, err
	}
	buf := &b.bytes
	buf.Reset()
	if info.Size() <= MaxBytes {
		if admit := admission.Load(); admit != nil && info.Size() >= large {
			if err := (*admit)(info.Size()); err != nil {
				return File{}, err
			}
		}
		*buf = *bytes.NewBuffer(room.For(buf.Bytes(), int(info.Size())+bytes.MinRead))
		// A pipe reports no size, so the limit applies to the reading too.
		if _, err := buf.ReadFrom(io.LimitReader(f, MaxBytes+1)); err != nil {
			return File{}, err
		}
	}
	if info.Size() > MaxBytes || buf.Len() > MaxBytes {
		return File{}, fmt.Errorf("%s: the file is over the limit of %d MiB", path, MaxBytes>>20)
	}
	text := unsafe.String(unsafe.SliceData(buf.Bytes()), buf.Len())
	if text != "" && text[0] >= utf8.RuneSelf { // no byte-order mark is ASCII, and decoding copies
		text, _, err = transform.String(unicode.BOMOverride(transform.Nop), text)
		if err != nil {
			return File{}, fmt.Errorf("%s: %w", path, err)
		}
	}
	return File{Name: path, Text: text}, nil
}
