//go:build linux

package main

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
)

func median(values []float64) float64 {
	if len(values) == 0 {
		return math.NaN()
	}
	return slices.Sorted(slices.Values(values))[len(values)/2]
}

// interleave runs the targets in turn, several times over, so that changes in the machine's speed affect them all alike.
// It returns the median of each figure, by the name of the target.
func (b *bench) interleave(measure string, targets []*target, span time.Duration, run func(*target) sample) map[string]sample {
	runs := make(map[string][]sample)
	for i := range b.Runs {
		for _, t := range targets {
			go b.saveProfile(t, measure, fmt.Sprintf("profile?seconds=%d", max(1, int(span.Seconds())-1)))
			before := readMachineTime()
			s := run(t)
			b.progress("%s, run %d, %s: %.0f/s, %.1f µs of CPU, replies in %s ms, %.0f%% stolen",
				measure, i+1, t.name, s[rate], s[cpu], millis(s[p50], s[p99], s[worst]), before.percentStolenSince())
			runs[t.name] = append(runs[t.name], s)
		}
	}
	medians := make(map[string]sample)
	for name, samples := range runs {
		var middle sample
		for figure := range middle {
			var values []float64
			for _, s := range samples {
				values = append(values, s[figure])
			}
			middle[figure] = median(values)
		}
		medians[name] = middle
	}
	return medians
}

// unstarted returns targets that have only a name, for the measures in which each run starts its own server.
func unstarted(names []string) (targets []*target) {
	for _, name := range names {
		targets = append(targets, &target{name: name})
	}
	return targets
}

func heading(title string, columns ...string) {
	fmt.Printf("\n%s\n\n", title)
	row(columns...)
	fmt.Println("|" + strings.Repeat("---|", len(columns)))
}

func row(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

func noDecimals(value float64) string  { return fmt.Sprintf("%.0f", value) }
func oneDecimal(value float64) string  { return fmt.Sprintf("%.1f", value) }
func twoDecimals(value float64) string { return fmt.Sprintf("%.2f", value) }

// millis formats times in milliseconds. It is given them in microseconds.
func millis(times ...float64) string {
	var shown []string
	for _, t := range times {
		t /= 1000
		if t < 10 {
			shown = append(shown, twoDecimals(t))
		} else {
			shown = append(shown, noDecimals(t))
		}
	}
	return strings.Join(shown, ", ")
}

// A goal is a figure, and the bound that we aim to keep it within.
type goal struct {
	measure      string
	value, bound float64
	unit         string
	atLeast      bool
}

func atMost(measure string, ours, theirs, bound float64) goal {
	return goal{measure: measure, value: ours / theirs, bound: bound, unit: "x"}
}

func atLeast(measure string, ours, theirs, bound float64) goal {
	return goal{measure: measure, value: ours / theirs, bound: bound, unit: "x", atLeast: true}
}

func report(goals []goal) {
	fmt.Println()
	row("Measure", "Result", "Target", "Met")
	fmt.Println("|---|---|---|---|")
	for _, g := range goals {
		if g.value == 0 || math.IsNaN(g.value) || math.IsInf(g.value, 0) {
			// One of the servers in this goal was not measured.
			continue
		}
		sign := "≤"
		met := "yes"
		value := twoDecimals(g.value)
		if g.atLeast {
			sign = "≥"
		}
		isBelow := g.value < g.bound
		if g.value != g.bound && isBelow == g.atLeast {
			met = "**no**"
		}
		if g.unit != "x" {
			value = oneDecimal(g.value)
		}
		row(g.measure, value+g.unit, fmt.Sprintf("%s %.4g%s", sign, g.bound, g.unit), met)
	}
}
