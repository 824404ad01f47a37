package session

// suggest names the candidate that a word narrowly missed, if there is one.
func (s *screen) suggest(word string, candidates []string) {
	typed := []rune(word)
	if len(typed) < 3 || len(typed) > 40 {
		return
	}
	best, fewest := "", 2
	if len(typed) > 6 {
		fewest = 3
	}
	for _, candidate := range candidates {
		if n := slips(typed, []rune(candidate)); n > 0 && n < fewest {
			best, fewest = candidate, n
		}
	}
	if best != "" {
		s.hint("Did you mean " + best + "?")
	}
}

// slips counts the letters added, dropped, changed or swapped between two words.
func slips(a, b []rune) int {
	cost := make([][]int, len(a)+1)
	for i := range cost {
		cost[i] = make([]int, len(b)+1)
		for j := range cost[i] {
			if i == 0 || j == 0 {
				cost[i][j] = i + j
				continue
			}
			change := cost[i-1][j-1]
			if a[i-1] != b[j-1] {
				change++
			}
			cost[i][j] = min(change, cost[i-1][j]+1, cost[i][j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				cost[i][j] = min(cost[i][j], cost[i-2][j-2]+1)
			}
		}
	}
	return cost[len(a)][len(b)]
}
