package native

import (
	"fmt"
	"os"
	"testing"

	"catacomb/internal/content/native/nativetest"
)

func TestGeneratedRealmsLoadCleanly(t *testing.T) {
	for _, size := range [][2]int{{1, 0}, {2, 5}, {99, 10}, {101, 300}, {1250, 600}} {
		world, err := LoadFS(nativetest.Generate(size[0], size[1]), "grid")
		if err != nil || len(world.Warnings) > 0 {
			t.Fatalf("%v: %v %v", size, err, world)
		}
		// The shop's keeper is not counted.
		monsters := -1
		for _, room := range world.Layout.Rooms {
			monsters += len(room.Monsters)
		}
		if got := [2]int{len(world.Layout.Rooms), monsters}; got != size {
			t.Errorf("rooms and monsters: got %v, want %v", got, size)
		}
	}
}

func BenchmarkLoad(b *testing.B) {
	for _, rooms := range []int{20_000, 200_000} {
		b.Run(fmt.Sprint(rooms), func(b *testing.B) {
			dir := b.TempDir()
			if err := os.CopyFS(dir, nativetest.Generate(rooms, rooms/2)); err != nil {
				b.Fatal(err)
			}
			b.ReportAllocs()
			for b.Loop() {
				if _, err := Load(dir); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
