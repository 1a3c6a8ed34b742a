declare module "box-intersect" {
  type Visit = (a: number, b: number) => void;
  export default function boxIntersect(boxes: number[][], visit: Visit): void;
  export default function boxIntersect(red: number[][], blue: number[][], visit: Visit): void;
}
