package classic

import (
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"
)

// BenchmarkLoadTBA alternates a load with gzip -1 of the same files, which stands in for tbaMUD's own server.
func BenchmarkLoadTBA(b *testing.B) {
	dir := published(b, "tbamud")
	var files []string
	for _, kind := range []string{"wld", "mob", "obj", "zon", "shp", "trg"} {
		found, _ := filepath.Glob(filepath.Join(dir, kind, "*."+kind))
		files = append(files, found...)
	}
	var before, after runtime.MemStats
	var world *World
	var ratios []float64
	b.ReportAllocs()
	for b.Loop() {
		b.StopTimer()
		gzip, start := exec.Command("gzip", slices.Concat([]string{"-1", "-c"}, files)...), time.Now()
		if err := gzip.Run(); err != nil {
			b.Skip("gzip cannot be run:", err)
		}
		zipped := time.Since(start)
		world = nil //nolint:ineffassign // so that the last one is collected
		runtime.GC()
		runtime.ReadMemStats(&before)
		b.StartTimer()
		start = time.Now()
		world = mustLoad(b, dir)
		ratios = append(ratios, float64(time.Since(start))/float64(zipped))
	}
	layout := world.Layout
	runtime.GC()
	runtime.ReadMemStats(&after)
	runtime.KeepAlive(layout)
	slices.Sort(ratios)
	b.ReportMetric(ratios[len(ratios)/2], "x-gzip")
	b.ReportMetric(float64(after.HeapInuse-before.HeapInuse)/(1<<20), "MiB-kept")
}
