package worldfile

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

const byteOrderMark = "\ufeff"

// lineEnds converts every kind of line end to LF, and removes byte order marks. It covers the CR CR LF of a file that
// was converted for Windows twice, and the LF CR that Merc's servers write.
var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\n\r", "\n", "\r", "\n", byteOrderMark, "")

// NotText is the error for a binary file.
type NotText struct{ Problem }

func (n NotText) Unwrap() error { return n.Problem }

// Decode converts a file to UTF-8 with LF line ends, however it was saved. If the file contains NUL bytes, Decode
// returns the text without them, and also a NotText error.
func Decode(path, file string, warnings *Problems) (string, error) {
	switch {
	case strings.HasPrefix(file, "\xff\xfe"), strings.HasPrefix(file, "\xfe\xff"):
		file, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().String(file)
	case !utf8.ValidString(file):
		file = decodeStrayBytes(path, file, warnings)
	}
	if strings.Contains(file, "\r") || strings.Contains(file, byteOrderMark) {
		file = lineEnds.Replace(file)
	}
	if before, _, binary := strings.Cut(file, "\x00"); binary {
		problem := At(path, LineAfter(before), "this is binary data, not text", "save the file as plain text in UTF-8")
		return strings.ReplaceAll(file, "\x00", ""), NotText{problem}
	}
	return file, nil
}

// decodeStrayBytes reads each byte that is not valid UTF-8 as Windows-1252. It warns once if the file mixes the two
// encodings.
func decodeStrayBytes(path, file string, warnings *Problems) string {
	var decoded strings.Builder
	mustWarn := utf8.RuneCountInString(file) < len(file)
	for i, r := range file {
		if r == utf8.RuneError && !strings.HasPrefix(file[i:], string(r)) {
			r = charmap.Windows1252.DecodeByte(file[i])
			if mustWarn {
				cause := fmt.Sprintf("the byte %X is not UTF-8, and is read as %c", file[i], r)
				warnings.Add(Problem{path, LineAfter(lineEnds.Replace(file[:i])), cause, "save the file as UTF-8"})
			}
			mustWarn = false
		}
		decoded.WriteRune(r)
	}
	return decoded.String()
}

// LineAfter returns the number of the line on which a prefix of a file ends.
func LineAfter(prefix string) int { return strings.Count(prefix, "\n") + 1 }
