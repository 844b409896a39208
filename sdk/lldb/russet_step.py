"""A `step` that follows a message into its method.

LLDB's own knows the messengers only on Darwin. Here it finds no source for one, and steps back out.
"""

from __future__ import annotations

import lldb

# Code that ends by jumping to the method.
MESSENGERS = ("objc_msgSend", "_russet_cacheMiss")


def line_of(frame: lldb.SBFrame) -> tuple[str, int] | None:
    """Return where the frame is, unless it has no source that a step should stop in."""
    if not frame.line_entry.IsValid() or (frame.name or "").startswith("std::"):
        return None
    return frame.line_entry.file.fullpath, frame.line_entry.line


class StepIn:
    """A thread plan that steps through a line and its messengers, and out of other calls.

    It needs `step-in-avoid-nodebug` off, so that it is asked about each function without source.
    """

    def __init__(self, plan: lldb.SBThreadPlan, *_: object) -> None:
        self.plan = plan
        frame = plan.GetThread().GetFrameAtIndex(0)
        self.line, self.frame_address = line_of(frame), frame.GetCFA()
        self.goes_on(frame)

    def explains_stop(self, _: lldb.SBEvent) -> bool:
        return False

    def should_step(self) -> bool:
        return False

    def should_stop(self, _: lldb.SBEvent) -> bool:
        has_arrived = not self.goes_on(self.plan.GetThread().GetFrameAtIndex(0))
        if has_arrived:
            self.plan.SetPlanComplete(True)
        return has_arrived

    def stop_description(self, stream: lldb.SBStream) -> bool:
        stream.Print("step in")
        return True

    def goes_on(self, frame: lldb.SBFrame) -> bool:
        """Queue the next leg, unless this is the place to stop."""
        line, entry, function = line_of(frame), frame.line_entry, frame.function
        if (frame.name or "").startswith(MESSENGERS):
            self.step_through(frame.symbol.addr, frame.symbol.end_addr)
        elif frame.GetCFA() > self.frame_address:
            return False
        elif line is None:
            self.plan.QueueThreadPlanForStepOut(0)
        elif frame.addr.offset - function.addr.offset < function.prologue_size:
            body = lldb.SBAddress(function.addr)
            body.OffsetAddress(function.prologue_size)
            self.plan.QueueThreadPlanForRunToAddress(body)
        elif (line, frame.GetCFA()) == (self.line, self.frame_address):
            self.step_through(entry.addr, entry.end_addr)
        else:
            return False
        return True

    def step_through(self, start: lldb.SBAddress, end: lldb.SBAddress) -> None:
        self.plan.QueueThreadPlanForStepInRange(start, end.offset - start.offset)
