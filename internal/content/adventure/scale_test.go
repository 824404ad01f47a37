package adventure

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
)

// generate returns a world with three exits a room, and an object in every tenth.
func generate(size int) files {
	dice := rand.New(rand.NewPCG(1, 2))
	var rooms, objects strings.Builder
	for id := 1; id <= size; id++ {
		fmt.Fprintf(&rooms, "%d\nCave %d\nYou are in a twisting little passage, much like the last.\nWater drips.\n-----\n", id, id)
		fmt.Fprintf(&rooms, "NORTH %d\nDOWN %d/GEM10\nXYZZY %d\n\n", id%size+1, dice.IntN(size)+1, dice.IntN(size)+1)
		if id%10 == 0 {
			fmt.Fprintf(&objects, "GEM%d\na gem\n%d\n\n", id, id)
		}
	}
	return files{"Rooms.txt": rooms.String(), "Objects.txt": objects.String()}
}

func liveBytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

func BenchmarkLoad(b *testing.B) {
	for _, size := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			dir := generate(size).write(b, b.TempDir())
			b.ReportAllocs()
			var world *World
			for b.Loop() {
				var err error
				world, err = Load(dir)
				if err != nil || len(world.Warnings) > 0 {
					b.Fatal(err, world)
				}
			}
			with := liveBytes()
			runtime.KeepAlive(world)
			b.ReportMetric((with-liveBytes())/1e6, "MB-kept")
		})
	}
}

func TestAForcedChainMayBeAsLongAsTheWorld(t *testing.T) {
	const size = 20_000
	var rooms strings.Builder
	for id := 1; id <= size; id++ {
		fmt.Fprintf(&rooms, "%d\nSlide\nFORCED %d\n", id, id%size+1)
	}
	got := files{"Rooms.txt": rooms.String()}.load(t).Warnings
	equal(t, "warnings", len(got), 1)
	says(t, got[0], fmt.Sprintf("Rooms.txt:%d: FORCED cycle", 3*size))
}
