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
	switch {
	case strings.HasPrefix(file, "\xff\xfe"), strings.HasPrefix(file, "\xfe\xff"):
		file, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().String(file)
	case !utf8.ValidString(file):
		file = decodeStrayBytes(path, file, w)
	}
	if strings.Contains(file, "\r") || strings.Contains(file, byteOrderMark) {
		file = lineEnds.Replace(file)
	}
	if before, _, binary := strings.Cut(file, "\x00"); binary {
		return strings.ReplaceAll(file, "\x00", ""), NotText{Problem{path, LineAfter(before), "this is binary data, not text", "save the file as plain text in UTF-8"}}
	}
	return file, nil
}

// decodeStrayBytes reads as Windows-1252 only the bytes that are not UTF-8. It warns of a file that has both.
func decodeStrayBytes(path, file string, w *Problems) string {
	var decoded strings.Builder
	mustWarn := utf8.RuneCountInString(file) < len(file)
	for i, r := range file {
		if r == utf8.RuneError && !strings.HasPrefix(file[i:], string(r)) {
			r = charmap.Windows1252.DecodeByte(file[i])
			if mustWarn {
				cause := fmt.Sprintf("the byte %X is not UTF-8, and is read as %c", file[i], r)
				w.Add(Problem{path, LineAfter(lineEnds.Replace(file[:i])), cause, "save the file as UTF-8"})
			}
			mustWarn = false
		}
		decoded.WriteRune(r)
	}
	return decoded.String()
}

// LineAfter returns the number of the line on which a file's first part ends.
func LineAfter(part string) int { return strings.Count(part, "\n") + 1 }
