package command_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/internal/command"
)

var _ = DescribeTable("The pace of the election", func(retryPeriod, pace time.Duration) {
	Expect(command.LeaseTiming{RenewDeadline: 10 * time.Second, RetryPeriod: retryPeriod}.Pace()).To(Equal(pace))
},
	Entry("is the retry period", 2*time.Second, 2*time.Second),
	Entry("leaves room for three renewals before the deadline", 5*time.Second, 2500*time.Millisecond),
)
