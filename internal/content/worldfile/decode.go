package worldfile

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

const byteOrderMark = "\ufeff"

// lineEnds includes the CR CR LF of a file that was converted for Windows twice, and the LF CR of Merc's servers.
var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\n\r", "\n", "\r", "\n", byteOrderMark, "")

// NotText is the problem of a binary file.
type NotText struct{ Problem }

func (n NotText) Unwrap() error { return n.Problem }

// Decode returns a file as UTF-8 with LF line ends, however it was saved. With NotText, it is what is left without NULs.
func Decode(path, file string, w *Problems) (string, error) {
	// Neither decoder fails: each replaces what it cannot read.
	switch {
	case strings.HasPrefix(file, "\xff\xfe"), strings.HasPrefix(file, "\xfe\xff"):
		file, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().String(file)
	case !utf8.ValidString(file):
		warnOfStrayByte(path, file, w)
		file, _ = charmap.Windows1252.NewDecoder().String(strings.TrimPrefix(file, byteOrderMark))
	}
	if strings.Contains(file, "\r") || strings.Contains(file, byteOrderMark) {
		file = lineEnds.Replace(file)
	}
	if before, _, binary := strings.Cut(file, "\x00"); binary {
		return strings.ReplaceAll(file, "\x00", ""), NotText{Problem{path, LineAfter(before), "this is binary data, not text", "save the file as plain text in UTF-8"}}
	}
	return file, nil
}

// warnOfStrayByte is for a file that is UTF-8 in part, whose accents Windows-1252 will garble.
func warnOfStrayByte(path, data string, w *Problems) {
	stray, partlyUTF8 := -1, false
	for i := 0; i < len(data); {
		r, size := utf8.DecodeRuneInString(data[i:])
		if stray < 0 && r == utf8.RuneError && size == 1 {
			stray = i
		}
		i, partlyUTF8 = i+size, partlyUTF8 || size > 1
	}
	if partlyUTF8 {
		cause := fmt.Sprintf("the byte %X is not UTF-8, so the whole file is read as Windows-1252 and its other accents are garbled", data[stray])
		w.Add(Problem{path, LineAfter(lineEnds.Replace(data[:stray])), cause, "retype that character, and save the file as UTF-8"})
	}
}

// LineAfter returns the number of the line on which a file's first part ends.
func LineAfter(part string) int { return strings.Count(part, "\n") + 1 }
