package text

import "iter"

// Wrap breaks one unstyled line into rows of at most cells, between words where
// it can and between graphemes where it must. Spaces at a break are dropped;
// the indent and the spaces within a row are kept.
//
// There is always at least one row. A grapheme wider than cells gets a row to
// itself, and cells <= 0 means no wrapping.
func Wrap(line string, cells int) iter.Seq[string] {
	return func(yield func(string) bool) {
		if cells <= 0 {
			yield(line)
			return
		}
		for rest := line; ; {
			var row string
			row, rest = cutRow(rest, cells)
			if row == "" && rest != "" {
				continue // The indent alone filled the row.
			}
			if !yield(row) || rest == "" {
				return
			}
		}
	}
}

// cutRow splits s after its first row. Unless s is empty, rest is shorter than s.
func cutRow(s string, cells int) (row, rest string) {
	wordEnd := 0 // This is the end of the last word that is known to fit.
	inWord := false
	for i := 0; i < len(s); {
		size, width := firstGrapheme(s[i:])
		isSpace := s[i:i+size] == " "
		if isSpace && inWord {
			wordEnd = i
		}
		cells -= width
		if cells < 0 && i > 0 {
			if wordEnd == 0 && inWord {
				return s[:i], s[i:]
			}
			return s[:wordEnd], skipSpaces(s[wordEnd:])
		}
		inWord = !isSpace
		i += size
	}
	return s, ""
}

// skipSpaces steps by grapheme, since a space can carry a combining mark.
func skipSpaces(s string) string {
	for s != "" {
		if size, _ := firstGrapheme(s); s[:size] != " " {
			break
		}
		s = s[1:]
	}
	return s
}
