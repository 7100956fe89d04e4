package main

import (
	"bytes"
	"debug/elf"
	"errors"
	"fmt"
	"maps"
	"slices"
)

var machines = map[string]elf.Machine{
	"amd64": elf.EM_X86_64,
	"arm64": elf.EM_AARCH64,
}

// checkStatic refuses a binary that could not start alone in an image for arch.
// A node would report that only as "no such file or directory" or "exec format error".
func checkStatic(binary []byte, arch string) error {
	machine, ok := machines[arch]
	if !ok {
		return fmt.Errorf("architecture %q is not one of %v", arch, slices.Sorted(maps.Keys(machines)))
	}

	file, err := elf.NewFile(bytes.NewReader(binary))
	switch {
	case err != nil:
		return fmt.Errorf("not a Linux executable: build it with GOOS=linux (%w)", err)
	case file.OSABI != elf.ELFOSABI_NONE && file.OSABI != elf.ELFOSABI_LINUX:
		return fmt.Errorf("built for %s: build it with GOOS=linux", file.OSABI)
	case file.Machine != machine:
		return fmt.Errorf("built for %s: build it with GOARCH=%s", file.Machine, arch)
	case file.Entry == 0:
		return errors.New("a library or object file, not a program")
	case slices.ContainsFunc(file.Progs, isInterpreter):
		return errors.New("dynamically linked: build it with CGO_ENABLED=0")
	}
	return nil
}

func isInterpreter(segment *elf.Prog) bool {
	return segment.Type == elf.PT_INTERP
}
