package circle

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/content/classic/diku"
)

// oldListLength is the fixed length of the lists of products and types in the old shop format. In the modern format,
// a negative number ends each list.
const oldListLength = 5

func readShops(s *diku.Scanner) {
	isModern := false
	for !s.AtRecordEnd() {
		line := s.TakeLine()
		if strings.Contains(strings.ToLower(line), "v3.0") {
			isModern = true
		}
	}
	s.Records("shop", func(record diku.Record) { readShop(s, record, isModern) })
}

func readShop(s *diku.Scanner, record diku.Record, isModern bool) {
	shop := diku.Shop{Record: record}
	products := oldListLength
	if !isModern && hasSixProducts(s) {
		s.Dialect = diku.Original
		products++
	}
	shop.Products = vnums(readList(s, isModern, products))
	shop.Charges = readPercent(s)
	shop.Pays = readPercent(s)
	for _, word := range readList(s, isModern, oldListLength) {
		sort := diku.SortOf(word, diku.Circle)
		isUsed := !diku.IsNumber(word) || diku.Number(word) > 0
		if isUsed && !slices.Contains(shop.Sorts, sort) {
			shop.Sorts = append(shop.Sorts, sort)
		}
	}
	for !s.AtRecordEnd() && !atText(s) {
		s.SkipUnknownLine()
	}
	// The keeper's messages are not used.
	for !s.AtRecordEnd() && atText(s) {
		message := s.String()
		if strings.Contains(message, "\n#") {
			s.Fail("a string has no tilde at its end")
		}
	}
	s.Numbers(1, "the keeper's temper")
	// The shop's flags are not used.
	s.LineWords()
	shop.Keeper = diku.Number(s.Numbers(1, "the keeper's number")[0])
	// The kinds of customer that the shop refuses are not used.
	s.LineWords()
	shop.Rooms = vnums(readList(s, isModern, 1))
	shop.Hours = diku.AlwaysOpen
	for i := 0; !s.AtRecordEnd(); i++ {
		if hour := s.TakeLine(); i < len(shop.Hours) {
			shop.Hours[i] = diku.Number(hour)
		}
	}
	if !s.Failed() {
		s.Shops = append(s.Shops, shop)
	}
}

// hasSixProducts recognises a shop of the original DikuMUD. It has one more number before its messages than an old Circle
// shop does, and its sixth is a vnum instead of a multiplier.
func hasSixProducts(s *diku.Scanner) bool {
	const count = 6 + 2 + oldListLength
	lines := s.PeekNumberLines(count + 1)
	return len(lines) == count && !strings.ContainsAny(strings.Fields(lines[5])[0], ".,")
}

// atText reports whether the next line is text rather than numbers.
func atText(s *diku.Scanner) bool {
	line := s.PeekLine()
	return strings.Contains(line, "~") || !diku.IsNumber(line)
}

// readList returns the first word of each line of a list. In the old format, the list has oldLength lines.
func readList(s *diku.Scanner, isModern bool, oldLength int) (items []string) {
	for !s.AtRecordEnd() && !strings.Contains(s.PeekLine(), "~") && (isModern || len(items) < oldLength) {
		item := s.LineWords()[0]
		if isModern && diku.Number(item) < 0 {
			break
		}
		items = append(items, item)
	}
	return items
}

func vnums(words []string) (all []int) {
	for _, word := range words {
		if vnum := diku.Number(word); vnum >= 0 {
			all = append(all, vnum)
		}
	}
	return all
}

// readPercent reads a price multiplier, such as 1.2, as a percentage.
func readPercent(s *diku.Scanner) int {
	s.SkipComments()
	line := s.Line()
	word := ""
	if !s.AtRecordEnd() {
		word = s.LineWords()[0]
	}
	factor, err := strconv.ParseFloat(strings.Replace(word, ",", ".", 1), 64)
	if err != nil || math.IsNaN(factor) {
		s.Fail("line %d should be a multiplier of prices, such as 1.2", line)
		return 0
	}
	return int(math.Round(100 * min(max(factor, 0), 100)))
}
