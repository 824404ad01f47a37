package rooms

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

const byteOrderMark = "\ufeff"

// lineEnds includes the CR CR LF of a file that was converted for Windows twice.
var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", byteOrderMark, "")

// decode returns a file as UTF-8 with LF line ends, however it was saved.
func decode(path string, data []byte) (string, error) {
	// Neither decoder fails: each replaces what it cannot read.
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}), bytes.HasPrefix(data, []byte{0xfe, 0xff}):
		data, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Bytes(data)
	case !utf8.Valid(data):
		data, _ = charmap.Windows1252.NewDecoder().Bytes(bytes.TrimPrefix(data, []byte(byteOrderMark)))
	}
	file := string(data)
	if strings.Contains(file, "\r") || strings.Contains(file, byteOrderMark) {
		file = lineEnds.Replace(file)
	}
	if before, _, binary := strings.Cut(file, "\x00"); binary {
		return "", notRooms{Problem{path, lineAfter(before), "this is binary data, not text", "save the file as plain text in UTF-8"}}
	}
	return file, nil
}

// lineAfter returns the number of the line on which a file's first part ends.
func lineAfter(part string) int { return strings.Count(part, "\n") + 1 }
