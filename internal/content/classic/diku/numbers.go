package diku

import "strings"

// maxNumber bounds every number that is read, so that the product of any two fits in an int64.
const maxNumber = 1_000_000_000

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// cutNumber parses the number at the start of a word, and returns the rest of the word. The number may have several
// signs.
func cutNumber(word string) (number int, rest string, found bool) {
	sign := 1
	for rest = word; rest != "" && (rest[0] == '+' || rest[0] == '-'); rest = rest[1:] {
		if rest[0] == '-' {
			sign = -sign
		}
	}
	for ; rest != "" && isDigit(rest[0]); rest = rest[1:] {
		number = int(min(maxNumber, 10*int64(number)+int64(rest[0]-'0')))
		found = true
	}
	return sign * number, rest, found
}

// IsNumber reports whether a word starts with a number.
func IsNumber(word string) bool {
	_, _, found := cutNumber(word)
	return found
}

// Number returns the number that a word starts with, or 0.
func Number(word string) int {
	number, _, _ := cutNumber(word)
	return number
}

// parseDice parses dice such as 3d6+20.
func parseDice(word string) (_ Dice, isDice bool) {
	count, rest, found := cutNumber(word)
	if !found || rest == "" || rest[0] != 'd' && rest[0] != 'D' {
		return Dice{}, false
	}
	sides, rest, found := cutNumber(rest[1:])
	return Dice{int32(count), int32(sides), int32(Number(rest))}, found
}

func isDice(word string) bool {
	_, found := parseDice(word)
	return found
}

// Mean returns the average roll, which is never below 0.
func (d Dice) Mean() int {
	return int(min(maxNumber, max(0, int64(d.Count)*int64(d.Sides+1)/2+int64(d.Bonus))))
}

// parseFlags parses a number, a combination such as 4|64, or letters. In Circle's family the lower-case letters are the
// first 26 bits, and in Merc's family the upper-case letters are.
func parseFlags(word string, form Form) (all Flags) {
	low := byte('a')
	high := byte('A')
	if form >= Merc {
		low, high = high, low
	}
	for term := range strings.SplitSeq(word, "|") {
		var number Flags
		for _, c := range []byte(term) {
			switch {
			case isDigit(c):
				number = 10*number + Flags(c-'0')
			case c-low < 26:
				all |= 1 << (c - low)
			case c-high < 26:
				all |= 1 << (26 + c - high)
			}
		}
		if !strings.HasPrefix(term, "-") {
			all |= number
		}
	}
	return all
}

// CircleFlags parses a word of flags in Circle's notation.
func CircleFlags(word string) Flags { return parseFlags(word, Circle) }
