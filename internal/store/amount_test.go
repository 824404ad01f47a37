package store

import "testing"

func TestAScoreOfOneHasASingularUnit(t *testing.T) {
	floors, gold := Board{Unit: "floors"}, Board{Unit: "gold"}
	if got := floors.Amount(1) + ", " + floors.Amount(2) + ", " + gold.Amount(1); got != "1 floor, 2 floors, 1 gold" {
		t.Error(got)
	}
}
