import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Judge } from "#shared/engine/room/outlook.js";
import { lazily } from "#client/common/page/lazily.js";
import { navigate } from "#client/common/page/router.js";
import { type Frame, fetchRecording, framesOf, withOutlooks } from "#client/common/room/recording.js";

const Review = lazily(async () => (await import("#client/common/review/review.js")).Review);

/** The graph of a match that has just ended. A swing opens the replay at that step. */
export function ResultReview({ roomId, judge }: { roomId: string; judge?: Judge }): JSX.Element | null {
  const [frames, setFrames] = useState<Frame[]>([]);
  const [index, setIndex] = useState<number>();
  useEffect(() => {
    void fetchRecording(roomId).then((answer) => answer.ok && setFrames(withOutlooks(framesOf(answer), judge)));
  }, [roomId]);
  if (frames.length === 0) return null;
  const open = (step: number): void => navigate(`/replay/${roomId}?version=${frames[step]?.diff.version}`);
  return <Review frames={frames} index={index ?? frames.length - 1} onScrub={setIndex} onOpen={open} />;
}
