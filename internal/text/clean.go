// Package text turns untrusted bytes into lines that are safe to show, and measures and wraps them in terminal cells.
// It also has small helpers for reading typed words and writing English phrases. Every layer of the server may call
// it.
package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	bell   = 0x07
	escape = 0x1b
	del    = 0x7f

	// maxMarks is the longest run of combining marks kept. Real scripts stack
	// fewer; longer runs only serve to paint over neighbouring rows.
	maxMarks = 8
)

// Clean returns s without anything that could command a terminal or disguise
// the text around it: invalid UTF-8, control characters, whole escape
// sequences, bidi controls, line and paragraph separators, and excess combining
// marks. A tab becomes a space.
//
// The result is never longer than s, and a clean s costs no allocation.
func Clean(s string) string {
	var out strings.Builder
	pending := 0 // s[pending:i] is clean and not yet copied to out.
	marks := 0
	for i := 0; i < len(s); {
		if isPrintableASCII(s[i]) {
			i++
			marks = 0
			continue
		}
		r, size := utf8.DecodeRuneInString(s[i:])
		keep := false
		replacement := ""
		switch {
		case r == escape:
			size = escapeLen(s[i:])
		case r == '\t':
			replacement = " "
			marks = 0
		case r == utf8.RuneError && size == 1, isControl(r):
		case unicode.In(r, unicode.Mn, unicode.Me):
			marks++
			keep = marks <= maxMarks
		case unicode.Is(unicode.Cf, r):
			// Joiners take no cell, so the marks after one join the same stack.
			keep = true
		default:
			keep = true
			marks = 0
		}
		if !keep {
			out.WriteString(s[pending:i])
			out.WriteString(replacement)
			pending = i + size
		}
		i += size
	}
	if pending == 0 {
		return s
	}
	out.WriteString(s[pending:])
	return out.String()
}

func isPrintableASCII(b byte) bool { return ' ' <= b && b < del }

func isControl(r rune) bool {
	return unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// escapeLen measures the ECMA-48 sequence at the start of s, where s[0] is ESC.
// A malformed sequence ends before the first byte that cannot belong to it.
func escapeLen(s string) int {
	if len(s) == 1 {
		return 1
	}
	switch s[1] {
	case '[': // This starts a control sequence (CSI).
		return throughFinalByte(s, 2, '@')
	case 'O': // Arrow keys and function keys send this (SS3).
		return throughFinalByte(s, 2, '@')
	case ']', 'P', 'X', '^', '_': // These start a control string (OSC, DCS, SOS, PM or APC).
		return controlStringLen(s)
	default:
		return throughFinalByte(s, 1, '0')
	}
}

// throughFinalByte returns the offset just past the first byte from s[start:]
// that is at least lowestFinal.
func throughFinalByte(s string, start int, lowestFinal byte) int {
	for i := start; i < len(s); i++ {
		if !isPrintableASCII(s[i]) {
			return i
		}
		if s[i] >= lowestFinal {
			return i + 1
		}
	}
	return len(s)
}

// controlStringLen stops before an ESC, because the usual terminator, ESC \, is
// removed as a sequence of its own.
func controlStringLen(s string) int {
	const stringTerminator = '\u009c'
	for i, r := range s {
		switch {
		case r == bell, r == stringTerminator:
			return i + utf8.RuneLen(r)
		case r == escape && i > 0:
			return i
		}
	}
	return len(s)
}
