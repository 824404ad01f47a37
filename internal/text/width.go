package text

import (
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// Width returns the number of terminal cells that unstyled s occupies.
func Width(s string) int {
	total := 0
	for s != "" {
		size, width := firstGrapheme(s)
		total += width
		s = s[size:]
	}
	return total
}

// Pad appends spaces until s fills cells. A wider s is returned as it is.
func Pad(s string, cells int) string {
	return s + strings.Repeat(" ", max(0, cells-Width(s)))
}

// firstGrapheme measures the first character of a non-empty s in bytes and cells.
func firstGrapheme(s string) (size, width int) {
	if isPrintableASCII(s[0]) && (len(s) == 1 || s[1] < utf8.RuneSelf) {
		return 1, 1
	}
	cluster, _, width, _ := uniseg.FirstGraphemeClusterInString(s, -1)
	return len(cluster), width
}
