package dev.keyloom.forecast.experiment;

/** One limit of a partition. As in the services, a request is let in while anything is left, and may overdraw. */
final class Bucket {
    private final double perSecond;
    private final double most;
    private double left;
    private double filledAt;

    Bucket(double perSecond, double burstSeconds) {
        this.perSecond = perSecond;
        this.most = perSecond * burstSeconds;
        this.left = most;
    }

    boolean admits(double now) {
        left = Math.min(most, left + (now - filledAt) * perSecond);
        filledAt = now;
        return left > 0;
    }

    void take(double units) {
        left -= units;
    }
}
