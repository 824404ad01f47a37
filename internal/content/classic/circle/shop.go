package circle

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/content/classic/diku"
)

// oldLength is that of the lists of products and types, in a file that is not marked as modern.
const oldLength = 5

func readShops(s *diku.Scanner) {
	isModern := false
	for !s.AtEnd() {
		isModern = strings.Contains(strings.ToLower(s.TakeLine()), "v3.0") || isModern
	}
	s.Records("shop", func(record diku.Record) {
		list := func(old int) (items []string) {
			for !s.AtEnd() && !strings.Contains(s.PeekLine(), "~") && (isModern || len(items) < old) {
				item := s.LineWords()[0]
				if isModern && diku.Number(item) < 0 {
					break
				}
				items = append(items, item)
			}
			return items
		}
		shop := diku.Shop{Record: record, Products: vnums(list(oldLength)), Charges: percent(s), Pays: percent(s)}
		for _, word := range list(oldLength) {
			if sort := diku.SortOf(word, diku.Circle); (!diku.IsNumber(word) || diku.Number(word) > 0) && !slices.Contains(shop.Sorts, sort) {
				shop.Sorts = append(shop.Sorts, sort)
			}
		}
		for !s.AtEnd() && !strings.Contains(s.PeekLine(), "~") && diku.IsNumber(s.PeekLine()) {
			s.PassLine()
		}
		for !s.AtEnd() && (strings.Contains(s.PeekLine(), "~") || !diku.IsNumber(s.PeekLine())) { // what the keeper says
			if strings.Contains(s.String(), "\n#") {
				s.Fail("a string has no tilde at its end")
			}
		}
		s.Numbers(1, "the keeper's temper")
		s.LineWords() // flags
		shop.Keeper = diku.Number(s.Numbers(1, "the keeper's number")[0])
		s.LineWords() // who is refused
		shop.Rooms = vnums(list(1))
		for !s.AtEnd() { // its hours
			s.TakeLine()
		}
		if !s.Failed() {
			s.Shops = append(s.Shops, shop)
		}
	})
}

func vnums(words []string) (all []int) {
	for _, word := range words {
		if vnum := diku.Number(word); vnum >= 0 {
			all = append(all, vnum)
		}
	}
	return all
}

func percent(s *diku.Scanner) int {
	s.SkipComments()
	line := s.Line()
	word := ""
	if !s.AtEnd() {
		word = s.LineWords()[0]
	}
	factor, err := strconv.ParseFloat(strings.Replace(word, ",", ".", 1), 64)
	if err != nil || math.IsNaN(factor) {
		s.Fail("line %d should be a multiplier of prices, such as 1.2", line)
		return 0
	}
	return int(math.Round(100 * min(max(factor, 0), 100)))
}
