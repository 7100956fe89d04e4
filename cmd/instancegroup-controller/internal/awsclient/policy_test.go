package awsclient_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("The manual's IAM policy", func() {
	It("grants what the client calls, what those calls depend on, and nothing else", func() {
		needed := []string{"iam:PassRole", "ec2:RunInstances", "ec2:CreateTags", "iam:TagRole", "eks:TagResource"}
		// Every operation takes a struct that is named after it.
		input := regexp.MustCompile(`&(\w+)\.(\w+)Input\{`)
		for _, file := range must(filepath.Glob("*.go")) {
			for _, match := range input.FindAllStringSubmatch(string(must(os.ReadFile(file))), -1) {
				needed = append(needed, match[1]+":"+match[2])
			}
		}

		_, text, _ := strings.Cut(string(must(os.ReadFile("../../../../docs/node-groups-aws.md"))), "```json")
		text, _, _ = strings.Cut(text, "```")
		var policy struct{ Statement []struct{ Action []string } }
		Expect(json.Unmarshal([]byte(text), &policy)).To(Succeed())
		var granted []string
		for _, statement := range policy.Statement {
			granted = append(granted, statement.Action...)
		}

		slices.Sort(needed)
		slices.Sort(granted)
		Expect(slices.Compact(granted)).To(ConsistOf(slices.Compact(needed)))
	})
})
