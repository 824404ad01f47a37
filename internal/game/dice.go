package game

import "math/bits"

// Dice is a SplitMix64 generator. Its whole state is one number, so it
// survives a snapshot, and its rolls cannot change with a Go release.
type Dice uint64

func (d *Dice) next() uint64 {
	*d += 0x9e3779b97f4a7c15
	x := uint64(*d)
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// Roll returns a number from low to high, both included. Each number is equally likely.
func (d *Dice) Roll(low, high int) int {
	n, _ := bits.Mul64(d.next(), uint64(high-low+1))
	return low + int(n)
}

// Split returns new, independent dice. It uses up one roll of d.
func (d *Dice) Split() Dice { return Dice(d.next()) }
