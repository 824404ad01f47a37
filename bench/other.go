//go:build !linux

package main

import "log"

func main() { log.Fatal("bench reads CPU time and memory the Linux way, and runs only there") }
